import type { ReactElement } from 'react';
import { Navigate, Outlet, useLocation, useSearchParams } from 'react-router-dom';
import {
  SessionContext,
  sessionOf,
  useChosenCompanies,
  useExit,
  useMember,
  useSession,
} from '../api/session.ts';
import { inAppPath } from '../components/in-app-path.ts';
import { Pending } from '../components/states.tsx';

export function SignedIn(): ReactElement {
  const query = useMember();
  const chosenCompanies = useChosenCompanies();
  const exit = useExit();
  const { pathname, search } = useLocation();
  const member = query.data;
  if (member === undefined) return <Pending label="Loading" queries={[query]} />;
  if (member === null) {
    const next = pathname + search;
    const comeBack = next === '/' ? '/login' : `/login?next=${encodeURIComponent(next)}`;
    return <Navigate to={exit.path ?? comeBack} replace />;
  }
  const session = sessionOf(member, chosenCompanies[member.userId]);
  // The key drops all view state with the company, so that nothing of one shows inside another.
  return (
    <SessionContext key={session.company.id} value={session}>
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

export function AdminsOnly(): ReactElement {
  return useSession().isAdmin ? <Outlet /> : <Navigate to="/setting" replace />;
}
