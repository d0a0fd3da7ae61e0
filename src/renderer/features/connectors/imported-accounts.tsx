import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { isImported, PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { DisconnectButton, EditButton } from '../../components/accounts/account-dialogs.tsx';
import { PlatformIcon } from '../../components/accounts/connectors.tsx';
import { accountLabel, dateTime } from '../../components/format.ts';
import { ImportButton } from '../../components/import-button.tsx';
import { Item, ItemList } from '../../components/item-list.tsx';
import { Heading, Muted, Row, Stack } from '../../components/layout.tsx';

export function ImportedAccounts({ accounts }: { accounts: IntegrationAccount[] }): ReactElement {
  const imported = accounts.filter(({ platform }) => isImported(platform));
  return (
    <Stack gap="m">
      <Row gap="m">
        <PlatformIcon platform="OCSF" />
        <Stack grow>
          <Heading level={3}>Other tools</Heading>
          <Muted>Result files of Prowler, ScubaGear, ScubaGoggles and Nuclei.</Muted>
        </Stack>
        <ImportButton
          appearance={imported.length > 0 ? 'secondary' : 'primary'}
          aria-label="Import results"
        >
          Import
        </ImportButton>
      </Row>
      {imported.length > 0 && (
        <ItemList label="Imported accounts" items={imported} empty="">
          {(account) => (
            <Item
              key={account.id}
              title={`${PLATFORM_NAMES[account.platform]} · ${accountLabel(account)}`}
              detail={account.lastScanAt && `Results from ${dateTime(account.lastScanAt)}`}
            >
              <EditButton account={account} />
              <DisconnectButton account={account} />
            </Item>
          )}
        </ItemList>
      )}
    </Stack>
  );
}
