import type { ReactElement } from 'react';
import { AREAS, isInArea, type Area } from '../../../shared/domain/area.ts';
import type { OpportunityFilter } from '../../../shared/domain/opportunity-filter.ts';
import { PLATFORM_CODES } from '../../../shared/domain/platform.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useOpportunities } from '../../api/opportunities.ts';
import { AccountErrors } from '../accounts/account-status.tsx';
import { ConnectPrompt } from '../accounts/connect-prompt.tsx';
import { FirstScan } from '../accounts/first-scan.tsx';
import { Stack } from '../layout.tsx';
import { Loading, Pending } from '../states.tsx';
import { useUrlState } from '../use-url-state.ts';
import { ExportMenu } from './export-menu.tsx';
import { FilterDrawer } from './filter-drawer.tsx';
import { readFilter, writeFilter } from './filter-params.ts';
import { OpportunityCharts } from './opportunity-charts.tsx';
import { OpportunityList } from './opportunity-list.tsx';
import { SourcePanel } from './source-panel.tsx';

const LOADING = 'Loading opportunities';

/** The charts and ranked opportunities of one security area, or by default of all. */
export function OpportunitiesPage({ area }: { area?: Area }): ReactElement {
  const platforms = area ? AREAS[area].platforms : PLATFORM_CODES;
  const { params, push, replace } = useUrlState();
  const allAccounts = useAccounts();
  const allOpportunities = useOpportunities();
  if (!allAccounts.data || !allOpportunities.data) {
    return <Pending label={LOADING} queries={[allAccounts, allOpportunities]} />;
  }

  const accounts = allAccounts.data.filter(({ platform }) => platforms.includes(platform));
  const opportunities = allOpportunities.data.filter(
    ({ platform, rule_code }) => !area || isInArea(area, platform, rule_code),
  );
  // People are judged once there is a suite or Slack to join their accounts with.
  const connectable = area === 'identity' ? AREAS.saas.platforms : platforms;
  if (accounts.length === 0) return <ConnectPrompt platforms={connectable} />;
  if (!accounts.some(({ lastScanAt }) => lastScanAt)) return <FirstScan accounts={accounts} />;
  // The first scan has just ended. The old, empty list would read as a clean result.
  if (opportunities.length === 0 && allOpportunities.isFetching) return <Loading label={LOADING} />;

  const filter = readFilter(params);
  const isChosen = (id: string): boolean => filter.sources?.includes(id) ?? true;
  const onChange = (changes: Partial<OpportunityFilter>): void =>
    replace(writeFilter({ ...filter, ...changes }));
  const filtering = { opportunities, filter, onChange };
  return (
    <Stack gap="m">
      <AccountErrors accounts={accounts} />
      <SourcePanel
        title={area === 'web' ? 'Target' : 'Source'}
        accounts={accounts}
        sources={filter.sources}
        action={<ExportMenu area={area} accounts={accounts} sources={filter.sources} />}
        onChange={(sources) => onChange({ sources })}
      />
      <OpportunityCharts
        area={area}
        accounts={accounts.filter(({ id }) => isChosen(id))}
        opportunities={opportunities.filter(({ integration_id }) => isChosen(integration_id))}
      />
      <OpportunityList {...filtering} onOpenFilter={() => push({ filter: 'open' })} />
      {params.has('filter') && (
        <FilterDrawer
          {...filtering}
          accounts={accounts}
          onClose={() => replace({ filter: null })}
        />
      )}
    </Stack>
  );
}
