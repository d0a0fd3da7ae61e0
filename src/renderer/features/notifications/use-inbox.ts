import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import {
  markNotifications,
  pollNotifications,
  type Notification,
} from '../../../shared/contract/notifications.ts';
import { listClients } from '../../../shared/contract/portfolio.ts';
import { listProviderInvites } from '../../../shared/contract/providers.ts';
import type { RouteOutput } from '../../../shared/contract/route.ts';
import {
  getTrustAccess,
  getTrustReport,
  listSharedReports,
  listTrustComments,
} from '../../../shared/contract/trust.ts';
import { refreshSession } from '../../api/active-company.ts';
import { call } from '../../api/call.ts';
import { refresh } from '../../api/company-data.ts';
import { queryClient } from '../../api/query-client.ts';
import { useSession } from '../../api/session.ts';
import { useNotify } from '../../components/use-notify.tsx';

type Inbox = RouteOutput<typeof pollNotifications>;

const TRUST_READS = [getTrustReport, getTrustAccess, listSharedReports, listTrustComments];
const SLIDES_AT_ONCE = 3;
const LONGEST_PAUSE = 30_000;

/** So that one whose marking failed does not slide in again. */
const shown = new Set<string>();
let failures = 0;

/** The inbox belongs to the user and spans their companies, so it outlasts a switch. */
function inboxOptions(userId: string): {
  queryKey: string[];
  queryFn: (context: { signal: AbortSignal }) => Promise<Inbox>;
} {
  const queryKey = [userId, 'inbox'];
  return {
    queryKey,
    async queryFn({ signal }) {
      const last = queryClient.getQueryData<Inbox>(queryKey);
      // After a failure it asks without waiting, to learn at once that the server is back.
      const { readCount, pushedCount, newCount } = (failures === 0 && last) || {};
      try {
        const inbox = await call(
          pollNotifications,
          { readCount, pushedCount, newCount },
          { signal },
        );
        failures = 0;
        // The server also wakes a poll when the user's access or plan changes.
        if (last && inbox.hasChanged) void refreshSession();
        return inbox;
      } catch (error) {
        if (!signal.aborted) failures++;
        throw error;
      }
    },
  };
}

export function useInbox(): UseQueryResult<Inbox> {
  return useQuery({ ...inboxOptions(useSession().member.userId), enabled: false });
}

/** Keeps one long poll open while the window is visible, and slides in what is new. */
export function useInboxWatcher(): void {
  const { notify } = useNotify();
  const { data, refetch } = useQuery({
    ...inboxOptions(useSession().member.userId),
    staleTime: 0,
    refetchInterval: () => (failures === 0 ? 50 : Math.min(1000 * 2 ** failures, LONGEST_PAUSE)),
  });
  useEffect(() => {
    // A poll that was waiting on the old network would never be answered.
    const restart = (): void => void refetch();
    const listening = new AbortController();
    for (const event of ['online', 'offline']) addEventListener(event, restart, listening);
    return () => listening.abort();
  }, [refetch]);

  const slideIn = useEffectEvent((all: readonly Notification[]) => {
    const unpushed = all.filter(({ status }) => status === 'NEW');
    const fresh = unpushed.filter(({ id }) => !shown.has(id));
    if (fresh.length > SLIDES_AT_ONCE)
      notify('info', `${fresh.length} new notifications`, 'They are in your inbox.');
    for (const { id, company, notification, notification_type } of fresh) {
      shown.add(id);
      if (fresh.length <= SLIDES_AT_ONCE)
        notify('info', notification.detailed_value.slide_message, company.name);
      if (notification_type.startsWith('PROVIDER_'))
        void refresh(company.id, [listClients, listProviderInvites]);
      if (notification_type.startsWith('TRUST_')) void refresh(company.id, TRUST_READS);
    }
    if (unpushed.length === 0) return;
    // If this fails they stay NEW, and the next change tries again.
    call(markNotifications, { notificationIds: unpushed.map(({ id }) => id), pushed: true }).catch(
      () => undefined,
    );
  });
  const notifications = data?.data;
  useEffect(() => {
    if (notifications) slideIn(notifications);
  }, [notifications]);
}
