import { makeStyles, Tab, TabList } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { tabCount } from '../../components/format.ts';
import { HAIRLINE, Stack } from '../../components/layout.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { ReportDashboard } from './report-dashboard.tsx';
import { RuleList } from './rule-list.tsx';
import type { OpenReport } from './use-report.ts';

const LISTS = [
  { key: 'nonCompliant', label: 'Non-Compliant', empty: 'Nothing that was checked is failing.' },
  { key: 'compliant', label: 'Compliant', empty: 'No rule is known to pass everywhere.' },
  { key: 'exemptions', label: 'Exemptions', empty: 'No finding is exempted.' },
] as const;

const useStyles = makeStyles({ tabs: { flexWrap: 'wrap', borderBottom: HAIRLINE } });

export function ReportTabs(open: OpenReport): ReactElement {
  const styles = useStyles();
  const { params, replace } = useUrlState();
  const { report } = open;
  const [view, rule] = [params.get('view'), params.get('rule')];
  // A rule that is in none of the lists was not checked, and those are on the dashboard.
  const list = LISTS.find(({ key }) =>
    view ? key === view : report[key].some(({ rule_code }) => rule_code === rule),
  );
  return (
    <Stack gap="l">
      <TabList
        aria-label="Report"
        size="small"
        className={styles.tabs}
        selectedValue={list?.key ?? 'dashboard'}
        onTabSelect={(_, { value }) => replace({ view: String(value), rule: null, q: null })}
      >
        <Tab value="dashboard">Dashboard</Tab>
        {LISTS.map(({ key, label }) => (
          <Tab key={key} value={key}>
            {`${label}(${tabCount(report[key].length)})`}
          </Tab>
        ))}
      </TabList>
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
