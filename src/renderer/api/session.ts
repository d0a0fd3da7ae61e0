import {
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { createContext, use } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { getMember, logOut } from '../../shared/contract/auth.ts';
import type { Member } from '../../shared/contract/member.ts';
import { call, hasCode } from './call.ts';
import { MEMBER_KEY, setMember } from './query-client.ts';

export interface Session {
  member: Member;
  /** The company on screen: the member's own, or their sample. */
  company: { id: string; name: string; isSample: boolean };
  isAdmin: boolean;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This screen needs a signed-in user.');
  return session;
}

export function sessionOf(member: Member, chosenCompanyId: string | undefined): Session {
  const { sampleCompany, companyId, companyName, isGuest } = member;
  return {
    member,
    company:
      sampleCompany && sampleCompany.id === chosenCompanyId
        ? { ...sampleCompany, isSample: true }
        : { id: companyId, name: companyName, isSample: isGuest },
    isAdmin: member.roleName === 'Admin User' && member.role !== 'TRUST_MANAGE',
  };
}

/** The signed-in user, or null for nobody. */
export function useMember(): UseQueryResult<Member | null> {
  return useQuery({
    queryKey: MEMBER_KEY,
    queryFn: async () => {
      try {
        return await call(getMember, {});
      } catch (error) {
        if (hasCode(error, 'UNAUTHENTICATED')) return null;
        throw error;
      }
    },
  });
}

/** The company that each user of this browser last looked at, by user id. */
export const useChosenCompanies = create<Record<string, string>>()(
  persist(() => ({}), { name: 'parapet.company' }),
);

/** Where a user who left on purpose goes. One whose session expired returns to where they were. */
export const useExit = create<{ path: string | null }>(() => ({ path: null }));

export function leave(path: string): void {
  useExit.setState({ path });
  setMember(null);
}

export function enter(member: Member): void {
  useExit.setState({ path: null });
  setMember(member);
}

export function useLogOut(
  onError: (error: Error) => void,
): UseMutationResult<unknown, Error, string> {
  return useMutation({
    mutationFn: (_path: string) => call(logOut, {}),
    onSuccess: (_, path) => leave(path),
    onError,
  });
}
