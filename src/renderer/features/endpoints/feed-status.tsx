import { Button } from '@fluentui/react-components';
import { ArrowSyncRegular } from '@fluentui/react-icons';
import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, type ReactElement } from 'react';
import {
  getHalcyonDashboard,
  getHalcyonStatus,
  listHalcyonAlerts,
  syncHalcyon,
  type HalcyonStatus,
} from '../../../shared/contract/halcyon.ts';
import type { IntegrationAccount } from '../../../shared/contract/integrations.ts';
import { MINUTE } from '../../../shared/domain/time.ts';
import { ACCOUNT_READS, isScanning } from '../../api/accounts.ts';
import { hasCode } from '../../api/call.ts';
import { refresh, useCompanyMutation, useCompanyQuery } from '../../api/company-data.ts';
import { useDesktopStatus } from '../../api/desktop.ts';
import { useSession } from '../../api/session.ts';
import { AccountError } from '../../components/accounts/account-status.tsx';
import { announceHalcyonAuthError } from '../../components/accounts/integration-events.ts';
import { SubscribedButton } from '../../components/buttons.tsx';
import { Muted } from '../../components/layout.tsx';
import { Notice } from '../../components/states.tsx';
import { TimeAgo, useNow } from '../../components/time-ago.tsx';
import { useNotify } from '../../components/use-notify.tsx';

const LATE_AFTER = 15 * MINUTE;

/** Accounts whose modal has opened by itself, so that closing it holds from page to page. */
const asked = new Set<string>();

/** Follows the status, rereads the alerts after each fetch, and asks to re-authenticate once. */
export function useHalcyonStatus(account: IntegrationAccount): UseQueryResult<HalcyonStatus> {
  const { id } = account;
  const companyId = useSession().company.id;
  const isOffline = useDesktopStatus((desktop) => desktop?.team?.isOffline ?? false);
  const status = useCompanyQuery(
    getHalcyonStatus,
    { id },
    {
      staleTime: 0,
      refetchInterval: ({ state: { data } }) =>
        !isOffline && (isScanning(account) || data?.isFetching) ? 1000 : 10_000,
    },
  );
  const { fetchedAt, requiresReauth } = status.data ?? {};

  // A scan that ends, even in failure, may have changed the status.
  useEffect(() => {
    void refresh(companyId, [getHalcyonStatus]);
  }, [companyId, account.status]);

  const seen = useRef(fetchedAt);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== fetchedAt)
      void refresh(companyId, [listHalcyonAlerts, getHalcyonDashboard]);
    seen.current = fetchedAt;
  }, [companyId, fetchedAt]);

  useEffect(() => {
    if (requiresReauth === false) asked.delete(id);
    if (!requiresReauth || isOffline || asked.has(id)) return;
    asked.add(id);
    queueMicrotask(() => announceHalcyonAuthError(getHalcyonStatus.path.replace(':id', id), id));
  }, [id, requiresReauth, isOffline]);
  return status;
}

export function SyncButton({
  account,
  status,
}: {
  account: IntegrationAccount;
  status: HalcyonStatus | undefined;
}): ReactElement {
  const { id } = account;
  const { notifyError } = useNotify();
  const sync = useCompanyMutation(syncHalcyon, {
    refreshes: [...ACCOUNT_READS, getHalcyonStatus],
    onError: (error) =>
      hasCode(error, 'REAUTH_REQUIRED')
        ? announceHalcyonAuthError(syncHalcyon.path.replace(':id', id), id)
        : notifyError(error),
  });
  return (
    <>
      {status?.fetchedAt && (
        <Muted>
          Alerts fetched <TimeAgo time={status.fetchedAt} />
        </Muted>
      )}
      <SubscribedButton
        size="small"
        icon={<ArrowSyncRegular fontSize={16} />}
        busy={sync.isPending || isScanning(account)}
        onClick={() => sync.mutate({ id })}
      >
        Sync now
      </SubscribedButton>
    </>
  );
}

/** Whatever makes the alerts on screen older than they seem. */
export function FeedNotices({
  account,
  status,
  checkError,
}: {
  account: IntegrationAccount;
  status: HalcyonStatus;
  checkError: Error | null;
}): ReactElement {
  const { error, fetchedAt, requiresReauth } = status;
  const now = useNow();
  const isLate =
    fetchedAt !== null &&
    account.access.type !== 'sample' &&
    now - Date.parse(fetchedAt) > LATE_AFTER;
  const age = fetchedAt ? (
    <>
      The alerts shown were fetched <TimeAgo time={fetchedAt} />.
    </>
  ) : (
    'No alerts have been read yet.'
  );
  if (error) {
    return (
      <Notice
        intent="error"
        title={
          requiresReauth
            ? 'Alerts cannot be fetched.'
            : 'Failed to fetch alerts. Please try again later.'
        }
        action={
          requiresReauth && (
            <Button
              size="small"
              appearance="primary"
              onClick={() =>
                announceHalcyonAuthError(
                  getHalcyonStatus.path.replace(':id', account.id),
                  account.id,
                )
              }
            >
              Re-authenticate
            </Button>
          )
        }
      >
        {error.message} {error.cure} {age}
      </Notice>
    );
  }
  return (
    <>
      <AccountError account={account} />
      {(isLate || checkError) && (
        <Notice intent="warning" title="Newer alerts may be missing.">
          {checkError?.message} {age}
        </Notice>
      )}
    </>
  );
}
