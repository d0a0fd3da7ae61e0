import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { Member } from '../../shared/contract/member.ts';
import { loadSample, removeSample } from '../../shared/contract/sample.ts';
import { call } from './call.ts';
import { MEMBER_KEY, queryClient, useLostCompany } from './query-client.ts';
import { leave, useSession } from './session.ts';

export function useOpenSample(
  onError: (error: Error) => void,
): UseMutationResult<unknown, Error, void> {
  const { member, switchCompany } = useSession();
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
  return useMutation({
    mutationFn: () => call(removeSample, {}),
    onSuccess: () => {
      onRemoved();
      if (member.isGuest) return leave('/login');
      queryClient.setQueryData<Member>(MEMBER_KEY, { ...member, sampleCompany: null });
      useLostCompany.setState({ id: company.isSample ? company.id : member.sampleCompany?.id });
    },
  });
}
