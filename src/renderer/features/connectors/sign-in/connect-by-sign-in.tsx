import { Link } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { getOAuthSetup, type SignInPlatformCode } from '../../../../shared/contract/oauth.ts';
import { PLATFORM_NAMES } from '../../../../shared/domain/platform.ts';
import { useCompanyQuery } from '../../../api/company-data.ts';
import { Muted, Stack } from '../../../components/layout.tsx';
import { AppGuide } from '../../../components/oauth/app-guide.tsx';
import { Modal } from '../../../components/overlays.tsx';
import { Pending } from '../../../components/states.tsx';
import { Tabs } from '../../../components/tabs.tsx';
import type { ConnectProps } from '../connect-props.ts';
import { ConsentDialog } from './consent-dialog.tsx';
import { SignInDialog } from './sign-in-dialog.tsx';

const WAYS = [
  { key: 'sign-in', label: 'Sign in' },
  { key: 'consent', label: 'Send a consent link' },
] as const;

type Way = (typeof WAYS)[number]['key'];

/** The guide while there is no OAuth app, then the way of connecting that the user chooses. */
export function ConnectBySignIn(props: ConnectProps): ReactElement | null {
  const { account, onClose } = props;
  const platform = props.platform as SignInPlatformCode;
  const query = useCompanyQuery(getOAuthSetup, { platform }, { gcTime: 0 });
  const [isChangingApp, setChangingApp] = useState(false);
  const [chosen, choose] = useState<Way>();
  const setup = query.data;
  if (!setup) {
    return (
      query.error && (
        <Modal title={`Connect ${PLATFORM_NAMES[platform]}`} width={472} onClose={onClose}>
          <Pending label="Loading" queries={[query]} />
        </Modal>
      )
    );
  }
  const { app } = setup;
  if (!app || isChangingApp) {
    const goBack = (): void => setChangingApp(false);
    return (
      <AppGuide
        platform={platform}
        setup={setup}
        onSaved={goBack}
        onClose={app ? goBack : onClose}
      />
    );
  }

  const offersConsent = platform === 'MS365' && app.isManagedByCaller;
  const usesConsent = account ? account.access.type === 'app-only' : setup.consentLinks.length > 0;
  const way = chosen ?? (offersConsent && usesConsent ? 'consent' : 'sign-in');
  if (chosen === undefined) choose(way);
  const header = (
    <Stack gap="s">
      {offersConsent && (
        <Tabs label="How to connect" ruled tabs={WAYS} value={way} onChange={choose} />
      )}
      <Muted>
        Through the OAuth app {app.clientId}.{' '}
        <Link inline style={{ fontSize: 'inherit' }} onClick={() => setChangingApp(true)}>
          {app.isManagedByCaller ? 'Change it' : 'Use your own'}
        </Link>
      </Muted>
    </Stack>
  );
  return way === 'consent' ? (
    <ConsentDialog {...props} setup={setup} header={header} />
  ) : (
    <SignInDialog {...props} platform={platform} setup={setup} header={header} />
  );
}
