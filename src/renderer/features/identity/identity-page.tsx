import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { getIdentityMetrics, getMfaAdoption } from '../../../shared/contract/identity.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { AccountErrors } from '../../components/accounts/account-status.tsx';
import { Stack } from '../../components/layout.tsx';
import { OpportunitiesPage } from '../../components/opportunities/opportunities-page.tsx';
import { connectorsDrawer, userDrawer } from '../../components/overlay-params.ts';
import { Notice, Pending } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { Overview } from './overview.tsx';
import { UserDrawer } from './user-drawer.tsx';
import { UserList } from './user-list.tsx';

const HISTORY_DAYS = 60;

const TABS = [
  { key: 'all', label: 'All Users' },
  { key: 'suspended', label: 'Suspended Users', filter: 'Suspended' },
  { key: 'hidden', label: 'Hidden Users', filter: 'Hidden' },
  { key: 'opportunities', label: 'Opportunities' },
] as const;

export function IdentityPage(): ReactElement {
  const { params, push, replace } = useUrlState();
  const metrics = useCompanyQuery(getIdentityMetrics, {});
  const history = useCompanyQuery(getMfaAdoption, { days: HISTORY_DAYS });
  const accounts = useAccounts().data?.filter(({ platform }) => platform !== 'EMAIL_DNS');
  if (!metrics.data && !history.data && metrics.error && history.error) {
    const failure = 'Failed to load dashboard data. Please try again.';
    return <Pending label="Loading" failure={failure} queries={[metrics, history]} />;
  }

  const tab = TABS.find(({ key }) => key === params.get('tab')) ?? TABS[0];
  const hasHidden = Boolean(metrics.data?.data.totalHidden) || tab.key === 'hidden';
  const lacksDirectory = accounts?.every(
    ({ platform }) => platform !== 'MS365' && platform !== 'GWS',
  );
  const userId = params.get('user');
  return (
    <Stack gap="m">
      <AccountErrors accounts={accounts ?? []} />
      {lacksDirectory && (
        <Notice
          intent="info"
          title="No directory is connected."
          action={
            <Button size="small" onClick={() => push(connectorsDrawer(true))}>
              Connect one
            </Button>
          }
        >
          With Microsoft 365 or Google Workspace, this page shows everyone, and finds the accounts
          of people who have left.
        </Notice>
      )}
      <Overview metrics={metrics} history={history} />
      <Tabs
        label="Users"
        tabs={TABS.filter(({ key }) => key !== 'hidden' || hasHidden)}
        value={tab.key}
        onChange={(key) => push({ tab: key, page: null, search: null })}
      />
      {tab.key === 'opportunities' ? (
        <OpportunitiesPage area="identity" />
      ) : (
        <UserList key={tab.key} statusFilter={'filter' in tab ? tab.filter : undefined} />
      )}
      {userId !== null && <UserDrawer userId={userId} onClose={() => replace(userDrawer(null))} />}
    </Stack>
  );
}
