import { makeStyles, Text, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { CHANGE_KINDS, CHANGE_LABELS, getChangeSummary } from '../../../shared/contract/changes.ts';
import { filterOpportunities } from '../../../shared/domain/opportunity-filter.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useOpportunities } from '../../api/opportunities.ts';
import { useSession } from '../../api/session.ts';
import { TimeToFix } from '../../components/changes/time-to-fix.tsx';
import { number } from '../../components/format.ts';
import { Muted, Panel, Row, Stack } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { readFilter } from '../../components/opportunities/filter-params.ts';
import { Pending } from '../../components/states.tsx';
import { useNow } from '../../components/time-ago.tsx';

const useStyles = makeStyles({ label: { color: tokens.colorNeutralForeground1, flexGrow: 1 } });

function Count({ label, to, count }: { label: string; to: string; count: number }): ReactElement {
  return (
    <Row>
      <AppLink to={to} className={useStyles().label}>
        {label}
      </AppLink>
      <Text size={400} weight="semibold">
        {number(count)}
      </Text>
    </Row>
  );
}

export function LastWeekPanel(): ReactElement {
  const query = useCompanyQuery(getChangeSummary, {});
  const summary = query.data;
  return (
    <Panel title="What changed" aside={<Muted>Last 7 days</Muted>}>
      {summary ? (
        <>
          <Stack gap="xs">
            {CHANGE_KINDS.map((kind) => (
              <Count
                key={kind}
                label={CHANGE_LABELS[kind]}
                to={`/changes?kind=${kind}`}
                count={summary.totals[kind]}
              />
            ))}
          </Stack>
          <TimeToFix times={summary.timeToFix} />
        </>
      ) : (
        <Pending label="Loading changes" queries={[query]} />
      )}
    </Panel>
  );
}

export function DuePanel(): ReactElement {
  const query = useOpportunities();
  const now = useNow();
  const { userId } = useSession().member;
  const lists = {
    Overdue: 'due=overdue',
    'Overdue and unassigned': 'due=overdue&assignee=nobody',
    'Assigned to me': `assignee=${userId}`,
  };
  const opportunities = query.data;
  return (
    <Panel title="Due" aside={<Muted>Opportunities</Muted>}>
      {opportunities ? (
        <Stack gap="xs">
          {Object.entries(lists).map(([label, search]) => (
            <Count
              key={label}
              label={label}
              to={`/opportunities?${search}`}
              count={
                filterOpportunities(opportunities, readFilter(new URLSearchParams(search)), now)
                  .length
              }
            />
          ))}
        </Stack>
      ) : (
        <Pending label="Loading what is due" queries={[query]} />
      )}
      <Muted>A finding is due 1, 7 or 30 days after it was found, by its priority.</Muted>
    </Panel>
  );
}
