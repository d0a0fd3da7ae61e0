import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { create } from 'zustand';
import type { Member } from '../../shared/contract/member.ts';
import { CallError, hasCode } from './call.ts';

export const MEMBER_KEY = ['member'];

/** A company that the user can no longer enter, until the guard has left and forgotten it. */
export const useLostCompany = create<{ id: string | undefined }>(() => ({ id: undefined }));

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeLostAccess }),
  mutationCache: new MutationCache({ onError: noticeLostAccess }),
  defaultOptions: {
    // The default pauses while the computer is offline, but the server may be on this computer.
    queries: { networkMode: 'always', retry: false, staleTime: 30_000 },
    // A mutation's input can hold a password or a key, so it is not kept once its form is gone.
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

/** Changes who is signed in, and forgets everything that the last user read. */
export function setMember(member: Member | null): void {
  queryClient.setQueryData(MEMBER_KEY, member);
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== MEMBER_KEY[0] });
}

function noticeLostAccess(error: Error): void {
  if (hasCode(error, 'UNAUTHENTICATED')) setMember(null);
  if (error instanceof CallError && hasCode(error, 'NO_COMPANY_ACCESS')) {
    useLostCompany.setState({ id: error.companyId });
  }
}
