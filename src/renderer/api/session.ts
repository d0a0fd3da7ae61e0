import {
  useMutation,
  useQuery,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import { createContext, use } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { ONBOARDING_KEY } from '../../shared/contract/account.ts';
import { getMember, getSession, logOut } from '../../shared/contract/auth.ts';
import type { CompanyDetails } from '../../shared/contract/company.ts';
import type { Member } from '../../shared/contract/member.ts';
import { call, hasCode } from './call.ts';
import { MEMBER_KEY, setMember } from './query-client.ts';

/** What the user may see in a company, by their role there and its plan. */
interface Standing {
  isAdmin: boolean;
  /** An admin on a plan with findings: the dashboard, the security areas and Connectors. */
  seesSecurity: boolean;
  /** In a client, as its provider. */
  isCompanyMode: boolean;
  /** An admin by membership rather than as a provider. */
  isOwnAdmin: boolean;
  /** A provider's admin outside company mode. */
  seesPortfolio: boolean;
  /** Settings and My Account. */
  seesSettings: boolean;
  seesTasks: boolean;
  seesTrust: boolean;
  /** Training and policies: every role but an auditor, on every plan. */
  seesLearning: boolean;
  homePath: string;
}

export type Audience = Exclude<keyof Standing, 'homePath'>;

export interface Session extends Standing {
  member: Member;
  /** The company on screen: the member's own or another of theirs, the sample, or a client. */
  company: CompanyDetails;
  /** Changes the company and the address in one step. The default is its start page. */
  switchCompany: (companyId: string, path?: string) => void;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('This screen needs a signed-in user.');
  return session;
}

export function standingIn({
  role,
  plan,
  managedBy,
  companyType,
}: Pick<CompanyDetails, 'role' | 'managedBy' | 'companyType'> & {
  plan: Pick<CompanyDetails['plan'], 'type'>;
}): Standing {
  const isAdmin = role === 'ADMIN';
  const seesSecurity = isAdmin && plan.type === 'ESSENTIAL';
  const isCompanyMode = managedBy !== null;
  const isAuditor = role === 'TRUST_MANAGE';
  const otherHome = isAuditor ? '/trust' : '/my-tasks';
  return {
    isAdmin,
    seesSecurity,
    isCompanyMode,
    isOwnAdmin: isAdmin && !isCompanyMode,
    seesPortfolio: seesSecurity && !isCompanyMode && companyType === 'SERVICE_PROVIDER',
    seesSettings: !isCompanyMode,
    seesTasks: !seesSecurity && !isAuditor,
    seesTrust: seesSecurity || isAuditor,
    seesLearning: !isAuditor,
    homePath: seesSecurity ? '/dashboard' : otherHome,
  };
}

export function needsOnboarding({ member, company, isAdmin }: Session): boolean {
  const isOwn = company.id === member.companyId && !company.isSample;
  return isAdmin && isOwn && !member.guideKeys.includes(ONBOARDING_KEY);
}

/** The signed-in user, or null for nobody. */
export function useMember(): UseQueryResult<Member | null> {
  return useQuery({
    queryKey: MEMBER_KEY,
    queryFn: async () => {
      try {
        // A browser logs each refusal as an error. The desktop also answers getMember offline.
        return window.parapet ? await call(getMember, {}) : (await call(getSession, {})).member;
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
