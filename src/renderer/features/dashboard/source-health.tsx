import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { isScanning } from '../../api/accounts.ts';
import { HealthTag } from '../../components/accounts/account-status.tsx';
import { PlatformIcon } from '../../components/accounts/connectors.tsx';
import { ScanBar } from '../../components/accounts/scan-controls.tsx';
import { Muted, Panel, Row, Rows, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { connectorsDrawer } from '../../components/overlay-params.ts';
import { TimeAgo } from '../../components/time-ago.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

const useStyles = makeStyles({
  panel: { flexGrow: 1 },
  source: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    gap: tokens.spacingVerticalS,
    paddingBlock: tokens.spacingVerticalS,
    overflowWrap: 'anywhere',
    ':first-child': { paddingTop: 0 },
    ':last-child': { paddingBottom: 0 },
  },
});

export function SourceHealth({ accounts }: { accounts: IntegrationAccount[] }): ReactElement {
  const styles = useStyles();
  const { searchWith } = useUrlState();
  return (
    <Panel
      title="Sources"
      className={styles.panel}
      aside={<AppLink to={{ search: searchWith(connectorsDrawer(true)) }}>Manage</AppLink>}
    >
      <Rows label="Sources">
        {accounts.map((account) => (
          <li key={account.id} className={styles.source}>
            <Row gap="m">
              <PlatformIcon platform={account.platform} />
              <Stack grow>
                <Text weight="semibold">{account.name}</Text>
                {account.lastScanAt && (
                  <Muted>
                    Checked <TimeAgo time={account.lastScanAt} />
                  </Muted>
                )}
              </Stack>
              <HealthTag account={account} />
            </Row>
            {isScanning(account) && <ScanBar account={account} />}
          </li>
        ))}
      </Rows>
    </Panel>
  );
}
