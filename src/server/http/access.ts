import type { FastifyRequest } from 'fastify';
import { COMPANY_HEADER } from '../../shared/contract/route.ts';
import type { Role } from '../../shared/domain/role.ts';
import { AppError } from '../app-error.ts';
import { companiesOf } from '../auth/accounts.ts';
import { findSession, type Session } from '../auth/sessions.ts';
import { tenantOf } from '../db/tenant.ts';
import type { Services } from '../services.ts';
import type { CompanyContext } from './handle.ts';

export async function authenticate(
  request: FastifyRequest,
  cookieName: string,
  services: Services,
): Promise<Session> {
  const bearer = /^Bearer (\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const token = bearer ?? request.cookies[cookieName];
  const session = token === undefined ? undefined : await findSession(token, services);
  if (session) return session;
  throw new AppError(
    'UNAUTHENTICATED',
    token === undefined ? 'Please log in.' : 'Your session has ended. Please log in again.',
  );
}

/** A session names only the user, so access to the company is checked anew on each request. */
export async function enterCompany(
  request: FastifyRequest,
  { user }: Session,
  roles: readonly Role[],
  services: Services,
): Promise<Pick<CompanyContext, 'company' | 'tenant'>> {
  const id = namedCompany(request) ?? user.home_company_id;
  const companies = await services.database.read((db) => companiesOf(db, user.id));
  const company = companies.find((each) => each.id === id);
  if (company && roles.includes(company.role)) {
    return { company, tenant: tenantOf(services.database, company.id) };
  }
  const route = `${request.method} ${request.routeOptions.url}`;
  services.log.warn({ user: user.id, route, company: company?.id }, 'Access was denied.');
  throw new AppError(
    'FORBIDDEN',
    company ? 'Your role does not allow this.' : 'You have no access to this company.',
    { cure: "Ask one of the company's admins." },
  );
}

function namedCompany({ params, query, body, headers }: FastifyRequest): unknown {
  for (const part of [params, query, body]) {
    if (typeof part === 'object' && part !== null && 'companyId' in part) return part.companyId;
  }
  return headers[COMPANY_HEADER];
}
