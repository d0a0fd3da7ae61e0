import type { UseQueryResult } from '@tanstack/react-query';
import { useLayoutEffect, useRef } from 'react';
import { getDashboard } from '../../shared/contract/dashboard.ts';
import {
  getIntegrationStatus,
  type IntegrationAccount,
} from '../../shared/contract/integrations.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { refresh, useCompanyQuery, type QueryOptions } from './company-data.ts';
import { FINDING_READS } from './opportunities.ts';
import { useSession } from './session.ts';

const IDLE_POLL = 10_000;
const SCANNING_POLL = 1000;

export const ACCOUNT_READS = [getIntegrationStatus, getDashboard];

export function isScanning({ status }: IntegrationAccount): boolean {
  return status === 'queued' || status === 'scanning';
}

/** The company's connected accounts, sorted by platform and account id. */
export function useAccounts(
  options?: QueryOptions<typeof getIntegrationStatus, IntegrationAccount[]>,
): UseQueryResult<IntegrationAccount[]> {
  const companyId = useSession().company.id;
  return useCompanyQuery(getIntegrationStatus, { companyId }, { select: flatten, ...options });
}

/** Keeps the accounts fresh for every screen, and rereads the findings when a scan is stored. */
export function useScanWatcher(): void {
  const { company, seesSecurity } = useSession();
  const { data } = useAccounts({
    enabled: seesSecurity,
    refetchInterval: ({ state }) =>
      state.data && !state.error && flatten(state.data).some(isScanning)
        ? SCANNING_POLL
        : IDLE_POLL,
  });
  const scans = data?.map(({ id, name, lastScanAt }) => [id, name, lastScanAt]).join();
  const seen = useRef(scans);
  useLayoutEffect(() => {
    if (seen.current !== undefined && seen.current !== scans) {
      void refresh(company.id, FINDING_READS);
    }
    seen.current = scans;
  }, [company.id, scans]);
}

function flatten(status: RouteOutput<typeof getIntegrationStatus>): IntegrationAccount[] {
  return Object.values(status)
    .flatMap(({ accounts }) => accounts)
    .toSorted((a, b) =>
      `${a.platform}-${a.accountId}`.localeCompare(`${b.platform}-${b.accountId}`),
    );
}
