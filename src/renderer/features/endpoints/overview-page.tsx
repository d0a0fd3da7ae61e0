import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { AGENT_STATES, type AgentState } from '../../../shared/contract/devices.ts';
import { getHalcyonDashboard, listHalcyonAlerts } from '../../../shared/contract/halcyon.ts';
import { pageOf } from '../../../shared/domain/area.ts';
import { ALERT_LEVELS, type AlertLevel } from '../../../shared/domain/ransomware-alert.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { PRIORITY_COLORS } from '../../components/badges.tsx';
import type { Slice } from '../../components/charts/donut-plot.tsx';
import { Donut } from '../../components/charts/donut.tsx';
import { Muted, Panel, Row } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { Pending } from '../../components/states.tsx';
import { Tiles } from '../../components/tiles.tsx';
import { AlertTable, NoAlerts } from './alert-table.tsx';
import { HalcyonFrame, ransomwarePath, type HalcyonProps } from './halcyon-frame.tsx';
import { UnreadNotes } from './unread-notes.tsx';

const LATEST = 5;

const [RED, AMBER, GREEN] = [
  tokens[PRIORITY_COLORS[1]],
  tokens[PRIORITY_COLORS[2]],
  tokens[PRIORITY_COLORS[3]],
];
const BLUE = tokens.colorCompoundBrandBackground;
const GREY = tokens.colorNeutralStrokeAccessible;

const LEVEL_COLORS: Record<AlertLevel, string> = {
  Block: RED,
  Warn: AMBER,
  Audit: BLUE,
  Info: GREY,
  Resolved: GREEN,
};

const STATE_COLORS: Record<AgentState, string> = {
  'No agent': RED,
  Offline: RED,
  Impaired: RED,
  'Detection only': AMBER,
  Outdated: BLUE,
  Unknown: GREY,
  Active: GREEN,
};

const useStyles = makeStyles({
  charts: { display: 'flex', flexWrap: 'wrap', gap: tokens.spacingHorizontalM },
  chart: { flex: '1 1 300px' },
});

function slices<Name extends string>(
  names: readonly Name[],
  counts: Partial<Record<Name, number>>,
  colors: Record<Name, string>,
): Slice[] {
  return names
    .map((id) => ({ id, label: id, value: counts[id] ?? 0, color: colors[id] }))
    .filter(({ value }) => value > 0);
}

export function OverviewPage(): ReactElement {
  return <HalcyonFrame part="" Content={Overview} />;
}

function Overview({ account, status }: HalcyonProps): ReactElement {
  const styles = useStyles();
  const { id } = account;
  const counts = useCompanyQuery(getHalcyonDashboard, { id }, { staleTime: 0 });
  const latest = useCompanyQuery(listHalcyonAlerts, { id, pageSize: LATEST }, { staleTime: 0 });
  if (!counts.data || !latest.data)
    return <Pending label="Loading..." queries={[counts, latest]} />;
  const alerts = status.fetchedAt ? counts.data.alerts : undefined;
  const isListed =
    counts.data.devices.total > 0 || (account.lastScanAt && account.gaps.length === 0);
  const devices = isListed ? counts.data.devices : undefined;
  return (
    <>
      <UnreadNotes accounts={[account]} />
      <Tiles
        figures={{
          'New alerts': alerts?.new ?? null,
          'New and not blocked': alerts?.newNotBlocked ?? null,
          Devices: devices?.total ?? null,
          'Agent needs attention': devices ? devices.total - (devices.byState.Active ?? 0) : null,
        }}
      />
      <div className={styles.charts}>
        <Panel title="Alerts in 90 days, by level" className={styles.chart}>
          {alerts ? (
            <Donut unit="alerts" slices={slices(ALERT_LEVELS, alerts.byLevel, LEVEL_COLORS)} />
          ) : (
            <Muted>Not read yet.</Muted>
          )}
        </Panel>
        <Panel
          title="Agents"
          className={styles.chart}
          aside={<AppLink to={ransomwarePath('/health', account)}>View devices</AppLink>}
        >
          {devices ? (
            <Donut unit="devices" slices={slices(AGENT_STATES, devices.byState, STATE_COLORS)} />
          ) : (
            <Muted>Not read yet.</Muted>
          )}
        </Panel>
      </div>
      <Panel
        title="Latest alerts"
        aside={
          <Row gap="l">
            <AppLink to={pageOf('HALCYON')}>What to fix</AppLink>
            <AppLink to={ransomwarePath('/alerts', account)}>View all alerts</AppLink>
          </Row>
        }
      >
        {latest.data.total > 0 ? (
          <AlertTable alerts={latest.data.alerts} />
        ) : (
          <NoAlerts status={status} />
        )}
      </Panel>
    </>
  );
}
