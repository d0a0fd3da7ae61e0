import { Button, Spinner } from '@fluentui/react-components';
import { useEffect, useEffectEvent, useState, type ReactElement, type ReactNode } from 'react';
import {
  VENDOR_NAMES,
  VENDOR_OF,
  type OAuthSetup,
  type SignInPlatformCode,
} from '../../../../shared/contract/oauth.ts';
import { PLATFORM_NAMES } from '../../../../shared/domain/platform.ts';
import { cureOf, hasCode } from '../../../api/call.ts';
import { isDesktop } from '../../../api/desktop.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import { Row, Stack } from '../../../components/layout.tsx';
import { Modal } from '../../../components/overlays.tsx';
import { SecretText } from '../../../components/secret-text.tsx';
import { ErrorNotice, Notice } from '../../../components/states.tsx';
import { useNotify } from '../../../components/use-notify.tsx';
import { useUrlState } from '../../../components/use-url-state.ts';
import type { ConnectProps } from '../connect-props.ts';
import { ChooseAccounts } from './choose-accounts.tsx';
import { OptionalPermissions, PermissionList } from './permission-list.tsx';
import { useSignIn, type SignInState } from './use-sign-in.ts';

const WHO: Record<SignInPlatformCode, string> = {
  MS365:
    'Sign in as a Global Reader or Global Administrator. A Global Administrator has to consent once.',
  GWS: 'Sign in as a super admin.',
  MICROSOFT_DEFENDER:
    'Sign in as a Security Reader who can see every device group: Defender silently leaves out the others. A Global Administrator has to consent once.',
  SLACK: 'Sign in as an admin or owner of the workspace.',
  AZURE: 'Sign in as someone with the Reader role on the subscriptions, then choose among them.',
  GCP: 'Sign in as someone with the Viewer and Security Reviewer roles on the projects, then choose among them.',
};

const NOT_RENEWED: Record<SignInPlatformCode, string> = {
  MS365: 'Failed to re-authorize Microsoft 365',
  GWS: 'Failed to re-authorize Google Workspace',
  MICROSOFT_DEFENDER: 'Failed to re-authorize Microsoft Defender',
  SLACK: 'Failed to re-authorize Slack',
  AZURE: 'Failed to re-authorize Azure',
  GCP: 'Failed to re-authorize Google Cloud',
};

export interface SetupProps extends ConnectProps {
  setup: OAuthSetup;
  /** Other ways to connect, and the way to the OAuth app. */
  header: ReactNode;
}

export function SignInDialog({
  platform,
  setup,
  header,
  account,
  onConnected,
  onQuotaExceeded,
  onClose,
}: SetupProps & { platform: SignInPlatformCode }): ReactElement {
  const { notify } = useNotify();
  const { params, replace } = useUrlState();
  const name = PLATFORM_NAMES[platform];
  const optional = setup.permissions.filter(({ isOptional }) => isOptional);
  const [chosen, setChosen] = useState(
    account?.enhanced_permissions ? optional.map((each) => each.name) : [],
  );
  const { state, begin } = useSignIn({
    platform,
    integrationId: account?.id,
    onConnected,
    onFailed: (error) => {
      if (hasCode(error, 'INTEGRATION_EXCEED')) onQuotaExceeded();
      if (account)
        notify('error', 'Re-authorization failed', error.message || 'Failed to re-authorize');
    },
  });
  // Google refuses to sign anyone in from an app's own window.
  const needsBrowser = isDesktop && VENDOR_OF[platform] === 'google';
  const start = (inBrowser: boolean = needsBrowser): void => {
    begin(chosen, inBrowser);
    if (!account) return;
    const next = inBrowser
      ? 'Please complete the authentication process in your browser.'
      : 'Please complete the authentication process in the popup window.';
    notify('info', 'Re-authentication initiated', next);
  };

  const startAtOnce = useEffectEvent(() => {
    replace({ start: null });
    start();
  });
  const startsAtOnce = params.has('start') && platform === 'SLACK';
  useEffect(() => {
    if (startsAtOnce) startAtOnce();
  }, [startsAtOnce]);

  if (state.step === 'choosing') {
    return (
      <ChooseAccounts
        platform={platform}
        attemptId={state.attemptId}
        onConnected={onConnected}
        onClose={onClose}
      />
    );
  }
  const isInPopup = state.step === 'waiting' && !state.inBrowser;
  return (
    <Modal
      title={account ? `Re-authenticate ${account.name}` : `Connect ${name}`}
      width={640}
      onClose={onClose}
      onSubmit={() => start()}
      notice={<Progress state={state} platform={platform} isRenewal={account !== undefined} />}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          {isDesktop && !needsBrowser && (
            <Button onClick={() => start(true)}>Use my browser instead</Button>
          )}
          <Button type="submit" appearance="primary" disabledFocusable={isInPopup}>
            {state.step === 'ready'
              ? `Sign in with ${VENDOR_NAMES[VENDOR_OF[platform]]}`
              : 'Try again'}
          </Button>
        </>
      }
    >
      {header}
      <div>
        {WHO[platform]} Parapet only reads.
        {needsBrowser && ' Google’s sign-in opens in your browser.'}
      </div>
      <PermissionList
        permissions={setup.permissions.filter(
          ({ isOptional, isAppOnly }) => !isOptional && !isAppOnly,
        )}
      />
      <OptionalPermissions permissions={optional} chosen={chosen} onChange={setChosen} />
      {setup.adminConsentUrl && (
        <Disclosure title="Does Microsoft ask for an admin’s approval?">
          <Stack gap="xs">
            Send this link to a Global Administrator, and sign in once they have accepted.
            <SecretText label="the admin consent link" text={setup.adminConsentUrl} />
          </Stack>
        </Disclosure>
      )}
    </Modal>
  );
}

function Progress({
  state,
  platform,
  isRenewal,
}: {
  state: SignInState;
  platform: SignInPlatformCode;
  isRenewal: boolean;
}): ReactNode {
  switch (state.step) {
    case 'ready':
    case 'choosing':
      return null;
    case 'waiting':
      return (
        <Row>
          <Spinner size="extra-tiny" aria-hidden />
          <output>
            {isRenewal ? 'Re-authorization started...' : 'Connecting...'} Finish signing in{' '}
            {state.inBrowser ? 'in your browser.' : 'in the window that opened.'}
          </output>
        </Row>
      );
    case 'closed':
      return (
        <Notice intent="warning" title="The sign-in window was closed.">
          Nothing has been connected. If it is still open, go on there.
        </Notice>
      );
    case 'failed':
      return isRenewal ? (
        <Notice intent="error" title={NOT_RENEWED[platform]}>
          {state.error.message} {cureOf(state.error)}
        </Notice>
      ) : (
        <ErrorNotice error={state.error} />
      );
  }
}
