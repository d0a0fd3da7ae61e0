import { makeStyles, Text, tokens } from '@fluentui/react-components';
import { CheckmarkCircleRegular } from '@fluentui/react-icons';
import { lazy, Suspense, type ReactElement } from 'react';
import { getDashboard } from '../../../shared/contract/dashboard.ts';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { PLATFORM_CODES } from '../../../shared/domain/platform.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import { AccountErrors } from '../../components/accounts/account-status.tsx';
import { ConnectPrompt } from '../../components/accounts/connect-prompt.tsx';
import { FirstScan } from '../../components/accounts/first-scan.tsx';
import { HAIRLINE, Heading, Panel, Row, Rows, Stack, Surface } from '../../components/layout.tsx';
import { AppLink } from '../../components/links.tsx';
import { OpportunityCard } from '../../components/opportunities/opportunity-card.tsx';
import { EmptyState, Loading, Pending } from '../../components/states.tsx';
import { FixPlanPanel } from './fix-plan-panel.tsx';
import { SourceHealth } from './source-health.tsx';
import { CoveragePanel, GradePanel, OpenPanel, TrendPanel } from './summary-panels.tsx';
import { DuePanel, LastWeekPanel } from './work-panels.tsx';

const LOADING = 'Loading the dashboard';

const ROOMY = '@container (min-width: 820px)';

const CheckDomain = lazy(async () => ({
  default: (await import('../../components/accounts/check-domain.tsx')).CheckDomain,
}));

const useStyles = makeStyles({
  page: { containerType: 'inline-size' },
  grid: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    gap: tokens.spacingHorizontalM,
    [ROOMY]: { gridTemplateColumns: 'repeat(3, minmax(0, 1fr))' },
  },
  wide: { [ROOMY]: { gridColumn: 'span 2' } },
  header: { borderBottom: HAIRLINE, padding: tokens.spacingHorizontalL },
  welcome: { margin: 0, overflowWrap: 'anywhere' },
});

export function DashboardPage(): ReactElement {
  const styles = useStyles();
  const dashboard = useCompanyQuery(getDashboard, {});
  // The dashboard lists its sources too, but these are the ones that follow a running scan.
  const accounts = useAccounts();
  if (!dashboard.data || !accounts.data) {
    return <Pending label={LOADING} queries={[dashboard, accounts]} />;
  }
  if (accounts.data.length === 0) return <Welcome />;
  if (!accounts.data.some(({ lastScanAt }) => lastScanAt))
    return <FirstScan accounts={accounts.data} />;
  if (!dashboard.data.checkedAt && dashboard.isFetching) return <Loading label={LOADING} />;

  return (
    <Stack gap="m" className={styles.page}>
      <AccountErrors accounts={accounts.data} />
      <div className={styles.grid}>
        <GradePanel {...dashboard.data} />
        <OpenPanel {...dashboard.data} />
        <CoveragePanel {...dashboard.data} />
        <Stack gap="m" className={styles.wide}>
          <FixNext opportunities={dashboard.data.fixNext} />
          <FixPlanPanel />
        </Stack>
        <Stack gap="m">
          <TrendPanel {...dashboard.data} />
          <LastWeekPanel />
          <DuePanel />
          <SourceHealth accounts={accounts.data} />
        </Stack>
      </div>
    </Stack>
  );
}

function Welcome(): ReactElement {
  const { company } = useSession();
  const styles = useStyles();
  return (
    <Stack gap="l">
      <Stack gap="xs">
        <Text as="h2" size={600} weight="semibold" className={styles.welcome}>
          Welcome to Parapet
        </Text>
        <Text className={styles.welcome}>
          Connect an account, and this page will show the grade of {company.name}, how much was
          checked, and what to fix first.
        </Text>
      </Stack>
      {!company.isSample && (
        <Panel title="Start with no sign-in">
          <Suspense>
            <CheckDomain />
          </Suspense>
        </Panel>
      )}
      <ConnectPrompt platforms={PLATFORM_CODES} />
    </Stack>
  );
}

function FixNext({ opportunities }: { opportunities: Opportunity[] }): ReactElement {
  const styles = useStyles();
  return (
    <Surface flush>
      <Row spread className={styles.header}>
        <Heading>What to fix next</Heading>
        <AppLink to="/opportunities">See all</AppLink>
      </Row>
      {opportunities.length > 0 ? (
        <Rows label="What to fix next">
          {opportunities.map((opportunity) => (
            <OpportunityCard key={opportunity.oppo_id} opportunity={opportunity} isCompact />
          ))}
        </Rows>
      ) : (
        <EmptyState icon={CheckmarkCircleRegular} title="Nothing that was checked is failing" />
      )}
    </Surface>
  );
}
