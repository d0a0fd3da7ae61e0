import type { ReactElement } from 'react';
import { getHalcyonDashboard } from '../../../shared/contract/halcyon.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { FirstScan } from '../../components/accounts/first-scan.tsx';
import { DeviceList } from './device-list.tsx';
import { HalcyonFrame, type HalcyonProps } from './halcyon-frame.tsx';
import { Tiles } from '../../components/tiles.tsx';
import { UnreadNotes } from './unread-notes.tsx';

export function HealthPage(): ReactElement {
  return <HalcyonFrame part="/health" Content={Health} />;
}

function Health({ account }: HalcyonProps): ReactElement {
  const devices = useCompanyQuery(getHalcyonDashboard, { id: account.id }).data?.devices;
  if (!account.lastScanAt) return <FirstScan accounts={[account]} />;
  const isWhole = account.gaps.length === 0 && !account.error;
  const states = ['Active', 'Offline', 'Detection only', 'Outdated'] as const;
  const figures = states.map(
    (state) => [state, devices?.byState[state] ?? (devices && isWhole ? 0 : null)] as const,
  );
  return (
    <>
      <UnreadNotes accounts={[account]} />
      <Tiles figures={Object.fromEntries(figures)} />
      <DeviceList halcyonId={account.id} isWhole={isWhole} />
    </>
  );
}
