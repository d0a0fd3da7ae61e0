import type { ReactElement } from 'react';
import { getDeviceCounts } from '../../../shared/contract/devices.ts';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { AREAS } from '../../../shared/domain/area.ts';
import { useAccounts } from '../../api/accounts.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { AccountErrors } from '../../components/accounts/account-status.tsx';
import { ConnectPrompt } from '../../components/accounts/connect-prompt.tsx';
import { FirstScan } from '../../components/accounts/first-scan.tsx';
import { Stack } from '../../components/layout.tsx';
import { OpportunitiesPage } from '../../components/opportunities/opportunities-page.tsx';
import { Pending } from '../../components/states.tsx';
import { Tabs } from '../../components/tabs.tsx';
import { Tiles } from '../../components/tiles.tsx';
import { useUrlState } from '../../components/use-url-state.ts';
import { DeviceList } from './device-list.tsx';
import { UnreadNotes } from './unread-notes.tsx';

const { platforms } = AREAS.endpoint;

const TABS = [
  { key: 'devices', label: 'Devices' },
  { key: 'opportunities', label: 'Opportunities' },
] as const;

export function EndpointHealthPage(): ReactElement {
  const { params, push } = useUrlState();
  const all = useAccounts();
  const accounts = all.data?.filter(({ platform }) => platforms.includes(platform));
  if (!accounts) return <Pending label="Loading devices" queries={[all]} />;
  if (accounts.length === 0) return <ConnectPrompt platforms={platforms} />;
  if (!accounts.some(({ lastScanAt }) => lastScanAt)) return <FirstScan accounts={accounts} />;
  const tab = params.get('tab') === 'opportunities' ? 'opportunities' : 'devices';
  return (
    <Stack gap="m">
      <Tabs
        label="Endpoint Health"
        tabs={TABS}
        value={tab}
        onChange={(key) =>
          push({ ...Object.fromEntries([...params.keys()].map((name) => [name, null])), tab: key })
        }
      />
      {tab === 'devices' ? <Devices accounts={accounts} /> : <OpportunitiesPage area="endpoint" />}
    </Stack>
  );
}

function Devices({ accounts }: { accounts: IntegrationAccount[] }): ReactElement {
  const isWhole = accounts.every(({ gaps, error }) => gaps.length === 0 && !error);
  const { data } = useCompanyQuery(getDeviceCounts, {});
  const counts = isWhole || data?.total ? data : undefined;
  const isRated = accounts.some(
    ({ platform, lastScanAt }) => platform === 'MICROSOFT_DEFENDER' && lastScanAt,
  );
  return (
    <>
      <AccountErrors accounts={accounts} />
      <UnreadNotes accounts={accounts} />
      <Tiles
        figures={{
          Devices: counts?.total ?? null,
          'Rated high risk': counts && isRated ? counts.highRisk : null,
          'Agent needs attention': counts?.notActive ?? null,
          'Without an owner': counts?.unassigned ?? null,
        }}
      />
      <DeviceList isWhole={isWhole} />
    </>
  );
}
