import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { isScanning } from '../../api/accounts.ts';
import { HealthTag } from '../../components/accounts/account-status.tsx';
import { PlatformIcon } from '../../components/accounts/connectors.tsx';
import { ScanBar } from '../../components/accounts/scan-controls.tsx';
import { Muted, Panel, Row, Rows, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { connectorsDrawer } from '../../components/overlay-params.ts';
import { TimeAgo } from '../../components/time-ago.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

const MOST_SHOWN = 4;
const WORST_FIRST = ['error', 'scanning', 'queued', 'never_scanned', 'partial', 'ok'];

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
  const shown = accounts
    .toSorted((a, b) => WORST_FIRST.indexOf(a.status) - WORST_FIRST.indexOf(b.status))
    .slice(0, MOST_SHOWN);
  const others = accounts.filter((account) => !shown.includes(account));
  return (
    <Panel
      title="Sources"
      className={styles.panel}
      aside={<AppLink to={{ search: searchWith(connectorsDrawer(true)) }}>Manage</AppLink>}
    >
      <Rows label="Sources">
        {shown.map((account) => (
          <li key={account.id} className={styles.source}>
            <Row gap="m">
              <PlatformIcon platform={account.platform} />
              <Stack grow>
                <Text weight="semibold">{account.name}</Text>
                <Muted>
                  {PLATFORM_NAMES[account.platform]}
                  {account.lastScanAt && (
                    <>
                      {' '}
                      · <TimeAgo time={account.lastScanAt} />
                    </>
                  )}
                </Muted>
              </Stack>
              <HealthTag account={account} />
            </Row>
            {isScanning(account) && <ScanBar account={account} />}
          </li>
        ))}
      </Rows>
      {others.length > 0 && (
        <Muted>
          And {others.length} more, of which {others.filter(({ status }) => status === 'ok').length}{' '}
          fully read.
        </Muted>
      )}
    </Panel>
  );
}
