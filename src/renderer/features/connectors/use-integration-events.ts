import { useEffect, useEffectEvent } from 'react';
import { getIntegrationStatus } from '../../../shared/contract/integrations.ts';
import { routeKey, type RouteOutput } from '../../../shared/contract/route.ts';
import { ACCOUNT_READS } from '../../api/accounts.ts';
import { refresh } from '../../api/company-data.ts';
import { queryClient } from '../../api/query-client.ts';
import { useSession } from '../../api/session.ts';
import {
  UPDATE_EVENTS,
  type IntegrationUpdate,
} from '../../components/accounts/integration-events.ts';
import { connectDialog } from '../../components/overlay-params.ts';
import { useNotify } from '../../components/use-notify.tsx';
import { useUrlState } from '../../components/use-url-state.ts';

type Status = RouteOutput<typeof getIntegrationStatus>;

/** Answers the browser events with which any screen can report on an account. */
export function useIntegrationEvents(): void {
  const companyId = useSession().company.id;
  const { params, push } = useUrlState();
  const { notify } = useNotify();

  const onAuthError = useEffectEvent(({ detail }: WindowEventMap['halcyonAuthError']) => {
    if (!detail?.integrationId)
      notify('error', 'Re-authentication failed', 'No integration ID provided');
    else if (!params.has('connect')) push(connectDialog('HALCYON', detail.integrationId));
  });

  const onUpdate = useEffectEvent(({ detail }: IntegrationUpdate) => {
    const account = detail?.companyId === companyId ? detail.account : undefined;
    if (!account) return void refresh(companyId, ACCOUNT_READS);
    queryClient.setQueriesData<Status>(
      { queryKey: [companyId, routeKey(getIntegrationStatus)] },
      (status) => {
        const others = status?.[account.platform]?.accounts.filter(({ id }) => id !== account.id);
        const accounts = [...(others ?? []), account];
        const hasError = accounts.some((each) => each.hasError);
        return status && { ...status, [account.platform]: { connected: true, hasError, accounts } };
      },
    );
  });

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('halcyonAuthError', (event) => onAuthError(event), { signal });
    for (const name of Object.values(UPDATE_EVENTS))
      addEventListener(name, (event) => onUpdate(event), { signal });
    return () => listening.abort();
  }, []);
}
