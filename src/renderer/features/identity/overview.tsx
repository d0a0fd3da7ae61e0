import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { getMfaAdoption, IdentityMetrics } from '../../../shared/contract/identity.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { DailyLines } from '../../components/charts/daily-lines.tsx';
import { number } from '../../components/format.ts';
import { Muted, Panel } from '../../components/layout.tsx';
import { Pending } from '../../components/states.tsx';

const TILES = [
  ['totalUsers', 'Total Users'],
  ['totalMfaEnabled', 'Total MFA Enabled'],
  ['totalConsoleAccess', 'Total Admin Access'],
  ['totalPlatformUsers', 'Total Parapet Platform Access'],
] as const;

const useStyles = makeStyles({
  row: { display: 'flex', flexWrap: 'wrap', gap: tokens.spacingHorizontalM },
  chart: { flex: '3 1 340px' },
  metrics: { flex: '2 1 300px' },
  tiles: {
    display: 'grid',
    gridTemplateColumns: '1fr 1fr',
    gap: tokens.spacingHorizontalS,
    margin: 0,
    flexGrow: 1,
  },
  tile: {
    display: 'grid',
    alignContent: 'space-between',
    gap: tokens.spacingVerticalXS,
    padding: tokens.spacingHorizontalM,
    borderRadius: tokens.borderRadiusLarge,
    backgroundColor: tokens.colorNeutralBackground3,
    '> dt': { fontSize: tokens.fontSizeBase200, color: tokens.colorNeutralForeground2 },
    '> dd': {
      margin: 0,
      fontSize: tokens.fontSizeBase600,
      lineHeight: tokens.lineHeightBase600,
      fontWeight: tokens.fontWeightSemibold,
    },
  },
});

export function Overview({
  metrics,
  history,
}: {
  metrics: UseQueryResult<{ data: IdentityMetrics }>;
  history: UseQueryResult<RouteOutput<typeof getMfaAdoption>>;
}): ReactElement {
  const styles = useStyles();
  const counts = metrics.data?.data;
  const days = history.data?.data;
  const today = days?.at(-1);
  return (
    <div className={styles.row}>
      <Panel title="MFA Adoption over Time" className={styles.chart}>
        {!days && (
          <Pending
            label="Loading MFA adoption"
            failure="Failed to load MFA adoption data"
            queries={[history]}
          />
        )}
        {days && typeof today?.adoptionRate !== 'number' && (
          <Muted>No MFA adoption data available</Muted>
        )}
        {days && typeof today?.adoptionRate === 'number' && (
          <>
            <div>
              <Text size={500} weight="semibold" block>
                {today.adoptionRate}% of Users Adopted for MFA
              </Text>
              <Muted>
                {number(today.mfaUsers)} of {number(today.totalUsers)} have it on every account.
                {today.unknownUsers > 0 &&
                  ` For ${number(today.unknownUsers)} it could not be read.`}
              </Muted>
            </div>
            <DailyLines
              height={110}
              range={[0, 100]}
              series={[
                {
                  id: 'Percent with MFA',
                  color: tokens.colorCompoundBrandBackground,
                  data: days.map(({ date, adoptionRate }) => ({ x: date, y: adoptionRate })),
                },
              ]}
            />
          </>
        )}
      </Panel>
      <Panel title="Metrics" className={styles.metrics}>
        {!counts && (
          <Pending
            label="Loading metrics"
            failure="Failed to load metrics data"
            queries={[metrics]}
          />
        )}
        {counts?.totalUsers === 0 && <Muted>No metrics data available</Muted>}
        {counts && counts.totalUsers > 0 && (
          <dl className={styles.tiles}>
            {TILES.map(([key, label]) => (
              <div key={key} className={styles.tile}>
                <dt>{label}</dt>
                <dd>{number(counts[key])}</dd>
              </div>
            ))}
          </dl>
        )}
      </Panel>
    </div>
  );
}
