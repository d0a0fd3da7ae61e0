import { useEffect, useEffectEvent } from 'react';
import type { CompanyDetails } from '../../shared/contract/company.ts';
import type { Member } from '../../shared/contract/member.ts';
import { companyQuery, useSwitch } from '../api/active-company.ts';
import { MEMBER_KEY, queryClient, useLostCompany } from '../api/query-client.ts';
import { useNotify } from '../components/use-notify.tsx';

/** Leaves and forgets a company that refused the user. True while it is still the active one. */
export function useLeavingLostCompany(activeId: string): boolean {
  const lostId = useLostCompany().id;
  const switchTo = useSwitch();
  const { notify } = useNotify();
  const leave = useEffectEvent(async (id: string) => {
    const lost = queryClient.getQueryData<CompanyDetails>(companyQuery(id).queryKey);
    // The lost company may have been the user's own, and then they now have another.
    await queryClient.refetchQueries({ queryKey: MEMBER_KEY });
    const member = queryClient.getQueryData<Member | null>(MEMBER_KEY);
    const provider = lost?.isSample ? null : lost?.managedBy;
    const providerId = provider?.id;
    // Its portfolio still lists the client.
    queryClient.removeQueries({ queryKey: [providerId ?? member?.companyId], type: 'inactive' });
    if (member && id === activeId) {
      await switchTo(providerId ?? member.companyId, provider ? '/companies' : undefined, true);
    }
    queryClient.removeQueries({ queryKey: [id] });
    useLostCompany.setState({ id: undefined });
    if (!member || lost?.isSample) return;
    notify(
      'warning',
      `You no longer have access to ${lost?.name ?? 'that company'}.`,
      provider
        ? `${provider.name} is no longer its service provider, or you are no longer an admin there.`
        : 'It was deleted, or its admins ended your access.',
    );
  });
  useEffect(() => {
    if (lostId !== undefined) void leave(lostId);
  }, [lostId]);
  return lostId === activeId;
}
