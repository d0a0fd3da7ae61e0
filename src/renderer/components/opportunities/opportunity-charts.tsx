import { makeStyles, tokens } from '@fluentui/react-components';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { getDailyReport, type Opportunity } from '../../../shared/contract/opportunities.ts';
import type { Area } from '../../../shared/domain/area.ts';
import { statusOf, type OpportunityStatus } from '../../../shared/domain/opportunity-filter.ts';
import { PLATFORM_NAMES } from '../../../shared/domain/platform.ts';
import { PRIORITIES, PRIORITY_LABELS, PRIORITY_NAMES } from '../../../shared/domain/priority.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { PRIORITY_COLORS } from '../badges.tsx';
import { DailyLines } from '../charts/daily-lines.tsx';
import { dailyTotals, lastDays } from '../charts/days.ts';
import type { Slice } from '../charts/donut-plot.tsx';
import { Donut } from '../charts/donut.tsx';
import { Muted, Panel } from '../layout.tsx';
import { Pending } from '../states.tsx';
import { useNow } from '../time-ago.tsx';

const SOURCE_COLORS = [
  tokens.colorCompoundBrandBackground,
  tokens.colorBrandStroke2Hover,
  tokens.colorPaletteSteelBorderActive,
  tokens.colorPaletteLavenderBorderActive,
];

const STATUS_COLORS: [OpportunityStatus, string][] = [
  ['New', tokens.colorCompoundBrandBackground],
  ['Open', tokens.colorPalettePlatinumBorderActive],
  ['Closed', tokens.colorPaletteGreenBorderActive],
  ['Not checked', tokens.colorPaletteMarigoldBorderActive],
];

const useStyles = makeStyles({
  charts: { display: 'flex', flexWrap: 'wrap', gap: tokens.spacingHorizontalM },
  donut: { flex: '1 1 264px', minHeight: '178px' },
  lines: { flex: '3 1 280px' },
});

export function OpportunityCharts({
  area,
  accounts,
  opportunities,
}: {
  area: Area | undefined;
  accounts: IntegrationAccount[];
  opportunities: Opportunity[];
}): ReactElement {
  const styles = useStyles();
  const statuses = STATUS_COLORS.map(([status, color]) => ({
    id: status,
    label: status,
    color,
    value: opportunities.filter((one) => statusOf(one) === status).length,
  }));
  return (
    <div className={styles.charts}>
      <Panel title="Source" className={styles.donut}>
        <Donut slices={openBySource(accounts, opportunities)} unit="open" />
      </Panel>
      <Panel title="Status" className={styles.donut}>
        <Donut slices={statuses} unit="in all" />
      </Panel>
      <Panel title="Priorities" aside={<Muted>Open, last 7 days</Muted>} className={styles.lines}>
        <PriorityHistory area={area} integrationIds={accounts.map(({ id }) => id)} />
      </Panel>
    </div>
  );
}

/** The accounts with most open, and the rest as one slice. */
function openBySource(accounts: IntegrationAccount[], opportunities: Opportunity[]): Slice[] {
  const open = opportunities.filter(({ label }) => label === 'Open');
  const slices = accounts
    .map(({ id, name, platform }) => ({
      id,
      // A suite and its domain, or two suites, often have the same name.
      label: accounts.some((other) => other.name === name && other.platform !== platform)
        ? `${PLATFORM_NAMES[platform]} · ${name}`
        : name,
      value: open.filter(({ integration_id }) => integration_id === id).length,
    }))
    .toSorted((a, b) => b.value - a.value);
  const others = slices.splice(SOURCE_COLORS.length);
  if (others.length > 0) {
    const value = others.reduce((sum, slice) => sum + slice.value, 0);
    slices.push({ id: 'others', label: `${others.length} more`, value });
  }
  return slices.map((slice, index) => ({
    ...slice,
    color: SOURCE_COLORS[index] ?? tokens.colorNeutralStroke1,
  }));
}

function PriorityHistory({
  area,
  integrationIds,
}: {
  area: Area | undefined;
  integrationIds: string[];
}): ReactElement {
  const days = lastDays(7, useNow());
  // To the server an empty list of accounts means all of them.
  const hasSources = integrationIds.length > 0;
  const report = useCompanyQuery(
    getDailyReport,
    { startTime: days[0], integrationIds, area },
    { enabled: hasSources, placeholderData: keepPreviousData },
  );
  const rows = hasSources ? report.data?.data : [];
  if (!rows) return <Pending label="Loading history" queries={[report]} />;
  return (
    <DailyLines
      height={100}
      series={PRIORITIES.map((priority) => ({
        id: PRIORITY_LABELS[priority],
        color: tokens[PRIORITY_COLORS[priority]],
        data: dailyTotals(days, rows, (row) => row.detailed_value[PRIORITY_NAMES[priority]]),
      }))}
    />
  );
}
