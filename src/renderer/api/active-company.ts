import { queryOptions, useMutation, type UseQueryOptions } from '@tanstack/react-query';
import { useEffect, useLayoutEffect } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { z } from 'zod';
import { getCompany, type CompanyDetails } from '../../shared/contract/company.ts';
import type { Member } from '../../shared/contract/member.ts';
import { enterClient, exitClient } from '../../shared/contract/providers.ts';
import { routeKey } from '../../shared/contract/route.ts';
import { call, hasCode } from './call.ts';
import { MEMBER_KEY, queryClient } from './query-client.ts';
import { standingIn, useChosenCompanies } from './session.ts';

const switchState = z.object({ companyId: z.string() });

/** An address holds one company's ids, so Back and Forward return to the company it was seen in. */
const companyOfVisit = new Map<string, string>();

let latestSwitch = 0;

/** The same entry as `useCompanyQuery(getCompany, {})`, so `refreshes: [getCompany]` renews it. */
export function companyQuery(companyId: string): UseQueryOptions<CompanyDetails> {
  return queryOptions<CompanyDetails>({
    queryKey: [companyId, routeKey(getCompany), {}],
    queryFn: ({ signal }) => call(getCompany, {}, { companyId, signal }),
  });
}

/** Rereads who the user is and what they may do in the company on screen. */
export async function refreshSession(): Promise<void> {
  await queryClient.invalidateQueries({
    predicate: ({ queryKey }) =>
      queryKey[0] === MEMBER_KEY[0] || queryKey[1] === routeKey(getCompany),
  });
}

/** A switch travels with its navigation, so no frame pairs one's address with another's data. */
export function useActiveCompanyId(member: Member): string {
  const { userId, currentImpersonatedCompanyId, companyId: homeId } = member;
  const location = useLocation();
  const visit = `${userId} ${location.key}`;
  const id =
    companyOfVisit.get(visit) ??
    switchState.safeParse(location.state).data?.companyId ??
    useChosenCompanies.getState()[userId] ??
    currentImpersonatedCompanyId ??
    homeId;
  useLayoutEffect(() => {
    companyOfVisit.set(visit, id);
    useChosenCompanies.setState({ [userId]: id });
  }, [visit, userId, id]);
  return id;
}

export function useSwitch(): (companyId: string, path?: string, replace?: true) => Promise<void> {
  const navigate = useNavigate();
  return async (companyId, path, replace) => {
    const turn = ++latestSwitch;
    const query = companyQuery(companyId);
    const cached = (): CompanyDetails | undefined => queryClient.getQueryData(query.queryKey);
    // Having it first keeps the window from going blank in between.
    if (!cached()) await queryClient.prefetchQuery(query);
    const wasRefused = hasCode(
      queryClient.getQueryState(query.queryKey)?.error,
      'NO_COMPANY_ACCESS',
    );
    // A replacing switch flees a lost company, so it cannot stay where it is.
    if (turn !== latestSwitch || (wasRefused && !replace)) return;
    const company = cached();
    const to = path ?? (company ? standingIn(company).homePath : '/');
    await navigate(to, { state: { companyId }, replace, flushSync: true });
  };
}

/** Tells the server of entering and leaving a client, for the client's audit log. */
export function useCompanyModeRecord({ id, managedBy }: CompanyDetails): void {
  const clientId = managedBy ? id : null;
  const { mutate } = useMutation({
    scope: { id: 'company-mode' },
    mutationFn: (companyId: string | null) =>
      companyId === null ? call(exitClient, {}) : call(enterClient, { companyId }, { companyId }),
  });
  useEffect(() => {
    const member = queryClient.getQueryData<Member | null>(MEMBER_KEY);
    if (!member || member.currentImpersonatedCompanyId === clientId) return;
    queryClient.setQueryData(MEMBER_KEY, { ...member, currentImpersonatedCompanyId: clientId });
    mutate(clientId);
  }, [clientId, mutate]);
}
