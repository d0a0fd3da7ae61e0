import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { setGuideKey } from '../../shared/contract/account.ts';
import type { Member } from '../../shared/contract/member.ts';
import { call } from './call.ts';
import { MEMBER_KEY, queryClient } from './query-client.ts';

/** Remembers, on every device, that the user has seen a guide. */
export function useMarkSeen(
  onError: (error: Error) => void,
): UseMutationResult<unknown, Error, string> {
  return useMutation({
    mutationFn: async (key: string) => {
      const { data: guideKeys } = await call(setGuideKey, { key });
      await queryClient.cancelQueries({ queryKey: MEMBER_KEY });
      queryClient.setQueryData<Member | null>(
        MEMBER_KEY,
        (member) => member && { ...member, guideKeys },
      );
    },
    onError,
  });
}
