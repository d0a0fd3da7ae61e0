import { Button } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { useAccounts } from '../../api/accounts.ts';
import { CONNECTORS, PlatformIcon } from '../../components/accounts/connectors.tsx';
import { Heading, Muted, Row, Stack } from '../../components/layout.tsx';
import { connectDialog } from '../../components/overlay-params.ts';
import { SideDrawer } from '../../components/overlays.tsx';
import { Pending } from '../../components/states.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { AccountCard } from './account-card.tsx';
import { CONNECTOR_PARTS } from './connector-parts.ts';
import { ImportedAccounts } from './imported-accounts.tsx';

export function ConnectorsDrawer({ onClose }: { onClose: () => void }): ReactElement {
  const { push } = useUrlState();
  const accounts = useAccounts();
  return (
    <SideDrawer title="Connectors" width={496} onClose={onClose}>
      {accounts.data ? (
        CONNECTORS.map(({ platform, summary }) => {
          const name = PLATFORM_NAMES[platform];
          const own = accounts.data.filter((account) => account.platform === platform);
          const { Details } = CONNECTOR_PARTS[platform];
          return (
            <Stack key={platform} gap="m">
              <Row gap="m">
                <PlatformIcon platform={platform} />
                <Stack grow>
                  <Heading level={3}>{name}</Heading>
                  <Muted>{own.length > 0 ? summary : `Not connected. ${summary}`}</Muted>
                </Stack>
                <Button
                  appearance={own.length > 0 ? 'secondary' : 'primary'}
                  icon={<AddRegular />}
                  aria-label={`Connect ${name}`}
                  onClick={() => push(connectDialog(platform))}
                >
                  Connect
                </Button>
              </Row>
              {own.map((account) => (
                <AccountCard key={account.id} account={account}>
                  <Details account={account} />
                </AccountCard>
              ))}
            </Stack>
          );
        })
      ) : (
        <Pending label="Loading connectors" queries={[accounts]} />
      )}
      {accounts.data && <ImportedAccounts accounts={accounts.data} />}
    </SideDrawer>
  );
}
