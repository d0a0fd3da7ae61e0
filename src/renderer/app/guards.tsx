import { useToastController } from '@fluentui/react-components';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Navigate, Outlet, useLocation, useSearchParams } from 'react-router-dom';
import type { CompanyDetails } from '../../shared/contract/company.ts';
import type { Member } from '../../shared/contract/member.ts';
import {
  companyQuery,
  useActiveCompanyId,
  useCompanyModeRecord,
  useSwitch,
} from '../api/active-company.ts';
import {
  SessionContext,
  standingIn,
  useExit,
  useMember,
  useSession,
  type Audience,
  type Session,
} from '../api/session.ts';
import { inAppPath } from '../components/in-app-path.ts';
import { Loading, Pending } from '../components/states.tsx';
import { useLeavingLostCompany } from './lost-company.ts';

const RECHECK_EVERY = 15_000;

export function SignedIn(): ReactElement {
  const query = useMember();
  const exit = useExit();
  const { pathname, search } = useLocation();
  const member = query.data;
  if (member === undefined) return <Pending label="Loading" queries={[query]} />;
  if (member === null) {
    const next = pathname + search;
    const comeBack = next === '/' ? '/login' : `/login?next=${encodeURIComponent(next)}`;
    return <Navigate to={exit.path ?? comeBack} replace />;
  }
  if (!member.isEmailVerified) return <Navigate to="/almost" replace />;
  return <ActiveCompany member={member} />;
}

function ActiveCompany({ member }: { member: Member }): ReactElement {
  const id = useActiveCompanyId(member);
  const isLeaving = useLeavingLostCompany(id);
  const query = useQuery({ ...companyQuery(id), refetchInterval: RECHECK_EVERY });
  if (isLeaving) return <Loading label="Loading" />;
  if (!query.data) return <Pending label="Loading" queries={[query]} />;
  // The key drops all view state with the company, so that nothing of one shows inside another.
  return <InCompany key={id} member={member} company={query.data} />;
}

function InCompany({ member, company }: { member: Member; company: CompanyDetails }): ReactElement {
  const switchTo = useSwitch();
  const { dismissAllToasts } = useToastController();
  useCompanyModeRecord(company);
  const session: Session = {
    member,
    company,
    ...standingIn(company),
    switchCompany: (companyId, path) => {
      if (companyId !== company.id) dismissAllToasts();
      void switchTo(companyId, path);
    },
  };
  return (
    <SessionContext value={session}>
      <Outlet />
    </SessionContext>
  );
}

export function SignedOut(): ReactElement {
  const query = useMember();
  const member = query.data;
  const [params] = useSearchParams();
  if (member === undefined) return <Pending label="Loading" queries={[query]} />;
  return member ? <Navigate to={inAppPath(params.get('next')) ?? '/'} replace /> : <Outlet />;
}

/** Sends everyone else to their start page, or an employee from SaaS Security to Settings. */
export function Only({ who }: { who: Audience }): ReactElement {
  const session = useSession();
  // Opening a dialog while the start page loads cancels the move, and the key makes it again.
  const { key, pathname } = useLocation();
  if (session[who]) return <Outlet />;
  const goesToSettings = pathname === '/saasSecurity' && session.company.role === 'EMPLOYEE';
  return <Navigate key={key} to={goesToSettings ? '/setting' : session.homePath} replace />;
}
