import { makeStyles, Text } from '@fluentui/react-components';
import { ScanDashRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { isScanning } from '../../api/accounts.ts';
import { accountLabel } from '../format.ts';
import { Row, Stack, Surface } from '../layout.tsx';
import { EmptyState } from '../states.tsx';
import { AccountError, HealthTag } from './account-status.tsx';
import { PlatformIcon } from './connectors.tsx';
import { ScanButton, ScanProgress } from './scan-controls.tsx';

const useStyles = makeStyles({
  accounts: { maxWidth: '640px', margin: '0 auto', paddingBottom: '32px' },
});

/** For accounts that are connected, while none has results yet. */
export function FirstScan({ accounts }: { accounts: IntegrationAccount[] }): ReactElement {
  const styles = useStyles();
  return (
    <Surface>
      <EmptyState
        icon={ScanDashRegular}
        title={
          accounts.some(isScanning)
            ? "We've established the connection, and we're now looking for Security Opportunities and Assets..."
            : 'No scan has finished yet, so there is nothing to show.'
        }
      />
      <Stack gap="xl" className={styles.accounts}>
        {accounts.map((account) => (
          <Stack key={account.id} gap="m">
            <Row spread wrap>
              <Row wrap>
                <PlatformIcon platform={account.platform} />
                <Text weight="semibold">{accountLabel(account)}</Text>
                <HealthTag account={account} />
              </Row>
              <ScanButton account={account} />
            </Row>
            {isScanning(account) ? (
              <ScanProgress account={account} />
            ) : (
              <AccountError account={account} />
            )}
          </Stack>
        ))}
      </Stack>
    </Surface>
  );
}
