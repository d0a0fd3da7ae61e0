import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useLocation } from 'react-router-dom';
import { listClients } from '../../../shared/contract/portfolio.ts';
import { routeKey } from '../../../shared/contract/route.ts';
import { ROLE_LABELS } from '../../../shared/domain/role.ts';
import { call } from '../../api/call.ts';
import { useSession, type Session } from '../../api/session.ts';

const NAMES_ONLY = { isIncludedOpportunity: false };

export interface OtherCompany {
  id: string;
  name: string;
  note: string;
  path?: string;
}

/** Every company that the user can switch to. `clients` is the read that may still add some. */
export function useOtherCompanies(): { companies: OtherCompany[]; clients: UseQueryResult } {
  const session = useSession();
  const { pathname } = useLocation();
  const { company, isCompanyMode, seesPortfolio } = session;
  const companyId = seesPortfolio ? company.id : company.managedBy?.id;
  const clients = useQuery({
    queryKey: [companyId, routeKey(listClients), NAMES_ONLY],
    queryFn: ({ signal }) => call(listClients, NAMES_ONLY, { companyId, signal }),
    enabled: companyId !== undefined,
    staleTime: 0,
  });
  // From client to client the page stays the same, without its filters. A checklist is one client's.
  const path = isCompanyMode && !pathname.startsWith('/checklists/') ? pathname : undefined;
  const all: OtherCompany[] = [
    ...ownCompanies(session),
    ...(clients.data?.companies ?? []).map(({ id, name }) => ({ id, name, note: 'Client', path })),
  ];
  const companies = all.filter(
    ({ id }, index) => id !== company.id && all.findIndex((one) => one.id === id) === index,
  );
  return { companies, clients };
}

function ownCompanies({ member, company: { managedBy } }: Session): OtherCompany[] {
  const { companyId, companyName, otherCompanies, sampleCompany } = member;
  return [
    ...(managedBy ? [{ ...managedBy, note: 'Portfolio', path: '/companies' }] : []),
    { id: companyId, name: companyName, note: 'Your company' },
    ...otherCompanies.map(({ id, name, role }) => ({ id, name, note: ROLE_LABELS[role] })),
    ...(sampleCompany ? [{ ...sampleCompany, note: 'Sample' }] : []),
  ];
}
