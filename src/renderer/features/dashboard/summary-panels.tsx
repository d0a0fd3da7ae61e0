import { makeStyles, ProgressBar, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { getDashboard } from '../../../shared/contract/dashboard.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import { counted } from '../../../shared/counted.ts';
import { PRIORITIES, PRIORITY_LABELS, PRIORITY_NAMES } from '../../../shared/domain/priority.ts';
import { Dot, PRIORITY_COLORS, Tag } from '../../components/badges.tsx';
import { DailyLines } from '../../components/charts/daily-lines.tsx';
import { dailyTotals, lastDays } from '../../components/charts/days.ts';
import { number, percent } from '../../components/format.ts';
import { GradeMark } from '../../components/grade.tsx';
import { Muted, Panel, Row, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { TimeAgo, useNow } from '../../components/time-ago.tsx';

type Dashboard = RouteOutput<typeof getDashboard>;

const MEANINGS: Record<NonNullable<Dashboard['grade']['letter']> | 'none', string> = {
  C: 'Clear every “Fix immediately” to reach B.',
  B: 'Clear every “Fix within a week” to reach A.',
  A: 'Clear every “Fix within a month” to reach A+.',
  'A+': 'Nothing that was checked is failing.',
  none: 'Nothing could be checked yet.',
};

const useStyles = makeStyles({
  figure: { alignItems: 'baseline' },
  priority: { color: tokens.colorNeutralForeground1, flexGrow: 1 },
});

export function GradePanel({ grade, score }: Dashboard): ReactElement {
  const meaning = MEANINGS[grade.letter ?? 'none'];
  return (
    <Panel title="Grade" aside={grade.isStale && <Tag tone="warning">Stale</Tag>}>
      <Row gap="l">
        <GradeMark grade={grade} large />
        <Stack>
          <Text size={500} weight="semibold">
            {grade.letter ? `Grade ${grade.label}` : grade.label}
          </Text>
          {score !== null && (
            <Text>
              Score <Text weight="semibold">{score}</Text> of 100
            </Text>
          )}
        </Stack>
      </Row>
      <Muted>
        {meaning}
        {grade.atBest && ' Something that could not be read may lower it.'}
        {grade.isStale && ' A source was last read over seven days ago.'}
      </Muted>
    </Panel>
  );
}

export function OpenPanel({ open, findings }: Dashboard): ReactElement {
  const styles = useStyles();
  return (
    <Panel title="Open opportunities">
      <Stack gap="xs">
        {PRIORITIES.map((priority) => (
          <Row key={priority}>
            <Dot color={tokens[PRIORITY_COLORS[priority]]} />
            <AppLink to={`/opportunities?priority=${priority}`} className={styles.priority}>
              {PRIORITY_LABELS[priority]}
            </AppLink>
            <Text size={400} weight="semibold">
              {number(open[PRIORITY_NAMES[priority]])}
            </Text>
          </Row>
        ))}
      </Stack>
      <Muted>
        {counted(findings.failing, 'failing finding')}, {number(findings.exempted)} exempted and{' '}
        {number(findings.passing)} passing.
      </Muted>
    </Panel>
  );
}

export function CoveragePanel({
  coverage: { read, total },
  checkedAt,
  assets,
  findings,
}: Dashboard): ReactElement {
  const styles = useStyles();
  return (
    <Panel title="Coverage">
      <Stack gap="s">
        <Row wrap className={styles.figure}>
          <Text size={800} weight="semibold">
            {percent(read, total)}
          </Text>
          <Muted>
            {number(read)} of {counted(total, 'opportunity', 'opportunities')} fully read
          </Muted>
        </Row>
        <ProgressBar aria-label="Coverage" thickness="large" value={total > 0 ? read / total : 0} />
      </Stack>
      <Muted>
        {counted(assets, 'asset')}
        {checkedAt && (
          <>
            , checked <TimeAgo time={checkedAt} />
          </>
        )}
        .{findings.unknown > 0 && ` ${counted(findings.unknown, 'finding')} could not be checked.`}
      </Muted>
    </Panel>
  );
}

export function TrendPanel({ trend }: Dashboard): ReactElement {
  const days = lastDays(Math.max(7, trend.length), useNow());
  const scores = trend.flatMap(({ score }) => score ?? []);
  const change = (scores.at(-1) ?? 0) - (scores.at(0) ?? 0);
  const movement = change === 0 ? 'No change' : `${change > 0 ? 'Up' : 'Down'} ${Math.abs(change)}`;
  return (
    <Panel
      title="Score trend"
      aside={
        <Muted>{scores.length > 1 ? `${movement} in ${scores.length} days` : 'First day'}</Muted>
      }
    >
      <DailyLines
        height={130}
        range={[Math.floor(Math.min(80, ...scores) / 20) * 20, 100]}
        series={[
          {
            id: 'Score',
            color: tokens.colorCompoundBrandBackground,
            data: dailyTotals(days, trend, ({ score }) => score),
          },
        ]}
      />
      <Muted>The share of checked findings that pass or are exempted, weighted by priority.</Muted>
    </Panel>
  );
}
