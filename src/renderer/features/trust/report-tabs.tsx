import type { ReactElement } from 'react';
import { tabCount } from '../../components/format.ts';
import { Stack } from '../../components/layout.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { ReportDashboard } from './report-dashboard.tsx';
import { RuleList } from './rule-list.tsx';
import type { OpenReport } from './use-report.ts';

const LISTS = [
  { key: 'nonCompliant', label: 'Non-Compliant', empty: 'Nothing that was checked is failing.' },
  { key: 'compliant', label: 'Compliant', empty: 'No rule is known to pass everywhere.' },
  { key: 'exemptions', label: 'Exemptions', empty: 'No finding is exempted.' },
] as const;

export function ReportTabs(open: OpenReport): ReactElement {
  const { params, replace } = useUrlState();
  const { report } = open;
  const [view, rule] = [params.get('view'), params.get('rule')];
  // A rule that is in none of the lists was not checked, and those are on the dashboard.
  const list = LISTS.find(({ key }) =>
    view ? key === view : report[key].some(({ rule_code }) => rule_code === rule),
  );
  return (
    <Stack gap="l">
      <Tabs
        label="Report"
        size="small"
        ruled
        tabs={[
          { key: 'dashboard', label: 'Dashboard' },
          ...LISTS.map(({ key, label }) => ({
            key,
            label: `${label}(${tabCount(report[key].length)})`,
          })),
        ]}
        value={list?.key ?? 'dashboard'}
        onChange={(key) => replace({ view: key, rule: null, q: null })}
      />
      {list ? (
        <RuleList
          key={list.key}
          open={open}
          list={list.key}
          label={list.label}
          empty={list.empty}
        />
      ) : (
        <ReportDashboard {...open} />
      )}
    </Stack>
  );
}
