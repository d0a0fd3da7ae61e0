import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useNavigate } from 'react-router-dom';
import type { Member } from '../../shared/contract/member.ts';
import { loadSample, removeSample } from '../../shared/contract/sample.ts';
import { call } from './call.ts';
import { MEMBER_KEY, queryClient } from './query-client.ts';
import { leave, useChosenCompanies, useSession } from './session.ts';

/** Puts another company on screen. The address changes too: its filters named the last one's ids. */
export function useSwitchCompany(): (companyId: string, path?: string) => void {
  const { userId } = useSession().member;
  const navigate = useNavigate();
  return (companyId, path = '/dashboard') => {
    void navigate(path, { flushSync: true });
    useChosenCompanies.setState({ [userId]: companyId });
  };
}

export function useOpenSample(
  onError: (error: Error) => void,
): UseMutationResult<unknown, Error, void> {
  const { member } = useSession();
  const switchCompany = useSwitchCompany();
  return useMutation({
    mutationFn: () => call(loadSample, {}),
    onSuccess: (sampleCompany) => {
      queryClient.setQueryData<Member>(MEMBER_KEY, { ...member, sampleCompany });
      switchCompany(sampleCompany.id);
    },
    onError,
  });
}

export function useRemoveSample(onRemoved: () => void): UseMutationResult<unknown, Error, void> {
  const { member, company } = useSession();
  const switchCompany = useSwitchCompany();
  return useMutation({
    mutationFn: () => call(removeSample, {}),
    onSuccess: () => {
      onRemoved();
      if (member.isGuest) return leave('/login');
      if (company.isSample) switchCompany(member.companyId);
      queryClient.setQueryData<Member>(MEMBER_KEY, { ...member, sampleCompany: null });
      queryClient.removeQueries({ queryKey: [member.sampleCompany?.id] });
    },
  });
}
