import { useEffect, useEffectEvent } from 'react';
import type { CompanyDetails } from '../../shared/contract/company.ts';
import type { Member } from '../../shared/contract/member.ts';
import { companyQuery, useSwitch } from '../api/active-company.ts';
import { MEMBER_KEY, queryClient, useLostCompany } from '../api/query-client.ts';
import { useNotify } from '../components/use-notify.tsx';

function lastKnown(companyId: string): CompanyDetails | undefined {
  return queryClient.getQueryData(companyQuery(companyId).queryKey);
}

/** Leaves a company that refused the user, then forgets it. True while it is still the active one. */
export function useLeavingLostCompany(activeId: string): boolean {
  const lostId = useLostCompany().id;
  const isActive = lostId === activeId;
  const switchTo = useSwitch();
  const { notify } = useNotify();

  const leave = useEffectEvent(async (id: string) => {
    const lost = lastKnown(id);
    const provider = lost?.isSample ? null : lost?.managedBy;
    // It may have been the user's own company, and then they now have another.
    await queryClient.refetchQueries({ queryKey: MEMBER_KEY });
    const member = queryClient.getQueryData<Member | null>(MEMBER_KEY);
    if (!member) return useLostCompany.setState({ id: undefined });
    const nextId = provider?.id ?? member.companyId;
    // Its portfolio still lists the client.
    queryClient.removeQueries({ queryKey: [nextId] });
    return switchTo(nextId, provider ? '/companies' : undefined, true);
  });

  const forget = useEffectEvent((id: string) => {
    const lost = lastKnown(id);
    queryClient.removeQueries({ queryKey: [id] });
    useLostCompany.setState({ id: undefined });
    if (lost?.isSample) return;
    notify(
      'warning',
      `You no longer have access to ${lost?.name ?? 'that company'}.`,
      lost?.managedBy
        ? `${lost.managedBy.name} is no longer its service provider, or you are no longer an admin there.`
        : 'It was deleted, or its admins ended your access.',
    );
  });

  useEffect(() => {
    if (lostId === undefined) return;
    if (isActive) void leave(lostId);
    else forget(lostId);
  }, [lostId, isActive]);
  return isActive;
}
