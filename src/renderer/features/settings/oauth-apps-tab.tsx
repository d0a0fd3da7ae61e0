import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import {
  deleteOAuthApp,
  getOAuthSetup,
  SIGN_IN_PLATFORMS,
  VENDOR_NAMES,
  VENDOR_OF,
  type SignInPlatformCode,
} from '../../../shared/contract/oauth.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useCompanyQueries } from '../../api/company-data.ts';
import { PlatformIcon } from '../../components/accounts/connectors.tsx';
import { Tag } from '../../components/badges.tsx';
import { ConfirmButton } from '../../components/confirm-button.tsx';
import { Item } from '../../components/item-list.tsx';
import { Panel, Rows } from '../../components/layout.tsx';
import { AppGuide, REACH_LABELS } from '../../components/oauth/app-guide.tsx';
import { Pending } from '../../components/states.tsx';
import { useNotify } from '../../components/use-notify.tsx';

export function OAuthAppsTab(): ReactElement {
  const queries = useCompanyQueries(
    getOAuthSetup,
    SIGN_IN_PLATFORMS.map((platform) => ({ platform })),
  );
  const items = SIGN_IN_PLATFORMS.map((platform, at) => {
    const setup = queries[at]?.data;
    return setup && <AppItem key={platform} platform={platform} setup={setup} />;
  });
  return (
    <Panel title="OAuth apps">
      Connectors sign in through these, and those of one vendor share an app. A company uses its own
      app, or else its provider&apos;s, or else the one for all companies.
      {items.every(Boolean) ? (
        <Rows label="OAuth apps">{items}</Rows>
      ) : (
        <Pending label="Loading the OAuth apps" queries={queries} />
      )}
    </Panel>
  );
}

function AppItem({
  platform,
  setup,
}: {
  platform: SignInPlatformCode;
  setup: RouteOutput<typeof getOAuthSetup>;
}): ReactElement {
  const { notify } = useNotify();
  const [isEditing, setEditing] = useState(false);
  const vendor = VENDOR_OF[platform];
  const name = VENDOR_NAMES[vendor];
  const { app } = setup;
  const verb = app ? (app.isManagedByCaller ? 'Change' : 'Use your own') : 'Register';
  return (
    <Item
      media={<PlatformIcon platform={platform} />}
      title={PLATFORM_NAMES[platform]}
      tags={
        <Tag tone={app ? 'success' : 'neutral'}>
          {app ? REACH_LABELS[app.reach] : 'Not registered'}
        </Tag>
      }
      detail={app?.clientId ?? 'You are led through it when you first connect, too.'}
    >
      <Button
        size="small"
        aria-label={`${verb} the app for ${PLATFORM_NAMES[platform]}`}
        onClick={() => setEditing(true)}
      >
        {verb}
      </Button>
      {app?.isManagedByCaller && (
        <ConfirmButton
          verb="Remove"
          subject={`the ${name} app`}
          route={deleteOAuthApp}
          input={{ id: app.id }}
          refreshes={[getOAuthSetup]}
        >
          Accounts that were connected through it keep their findings, but cannot be scanned until
          they are reconnected.
        </ConfirmButton>
      )}
      {isEditing && (
        <AppGuide
          platform={platform}
          setup={setup}
          onClose={() => setEditing(false)}
          onSaved={() => {
            notify('success', `The ${name} app is saved.`);
            setEditing(false);
          }}
        />
      )}
    </Item>
  );
}
