import type { FastifyRequest } from 'fastify';
import { id as companyId } from '../../shared/contract/fields.ts';
import { COMPANY_HEADER, routeKey, type Route } from '../../shared/contract/route.ts';
import { isLapsed } from '../../shared/domain/plan.ts';
import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import type { User } from '../auth/accounts.ts';
import { isVerified } from '../auth/member.ts';
import { findSession, type Session } from '../auth/sessions.ts';
import { accessTo, type CompanyAccess } from '../companies/access.ts';
import { planOf } from '../companies/plans.ts';
import { tenantOf } from '../db/tenant.ts';
import type { Services } from '../services.ts';
import type { CompanyContext, UserContext } from './handle.ts';

export function tokenOf(request: FastifyRequest, cookieName: string): string | undefined {
  const bearer = /^Bearer (\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  return bearer ?? request.cookies[cookieName];
}

export async function authenticate(
  token: string | undefined,
  services: Services,
): Promise<Session> {
  const session = token === undefined ? undefined : await findSession(token, services);
  if (session) return session;
  throw new AppError(
    'UNAUTHENTICATED',
    token === undefined ? 'Please log in.' : 'Your session has ended. Please log in again.',
  );
}

/** What a route asks of the user, whatever the company. */
export async function requireStanding(
  route: Route,
  { user }: Session,
  services: Services,
): Promise<void> {
  if (route.access === 'operator' && !user.is_operator) {
    throw denied(
      route,
      user,
      services,
      new AppError('FORBIDDEN', "Only this server's operator may do this."),
    );
  }
  if (route.notInSample && user.email === null) throw notInSample();
  if (route.beforeVerification || user.is_email_verified) return;
  if (await services.database.read((db) => isVerified(db, user, services))) return;
  throw new AppError('EMAIL_NOT_VERIFIED', 'Please verify your email first.', {
    cure: `Follow the mail that was sent to ${user.email}.`,
  });
}

/** A session names only the user, so access to the company is checked anew on each request. */
export async function enterCompany(
  request: FastifyRequest,
  { user }: Session,
  route: Route,
  services: Services,
): Promise<Omit<CompanyContext, keyof UserContext>> {
  const id = companyId.safeParse(namedCompany(request) ?? user.home_company_id).data;
  const company =
    id === undefined
      ? undefined
      : await services.database.read((db) => accessTo(db, user.id, id, services.now()));
  if (!company) {
    throw denied(
      route,
      user,
      services,
      new AppError('NO_COMPANY_ACCESS', 'You have no access to this company.'),
    );
  }
  const refusal = refusalIn(company, route, services);
  if (refusal) throw denied(route, user, services, refusal);
  const actor = actorOf(user, (company.managedBy ?? company).name);
  return {
    company,
    tenant: tenantOf(services, company.id),
    audit: (tx, action, detail) => recordAudit(tx, company.id, actor, action, detail),
  };
}

function refusalIn(
  company: CompanyAccess,
  route: Route,
  { plans }: Services,
): AppError | undefined {
  if (typeof route.access === 'string' || !route.access.includes(company.role)) {
    return new AppError('FORBIDDEN', 'Your role does not allow this.', {
      cure: "Ask one of the company's admins.",
    });
  }
  if (route.ownCompanyOnly && company.managedBy) {
    return new AppError(
      'FORBIDDEN',
      `Only the admins of ${company.name} may do this, and not in company mode.`,
    );
  }
  if (route.notInSample && company.is_sample) return notInSample();
  const cure = "This server's operator can change that.";
  if (!route.anyPlan && planOf(company, plans).type !== 'ESSENTIAL') {
    return new AppError('PLAN_EXCLUDES', 'The Training plan covers only training and policies.', {
      cure,
    });
  }
  if (route.needsSubscription && isLapsed(company.subscription_status)) {
    const status = company.subscription_status.replace('_', ' ');
    return new AppError(
      'SUBSCRIPTION_LAPSED',
      `The subscription is ${status}, so nothing new can be started.`,
      { cure },
    );
  }
  return undefined;
}

function notInSample(): AppError {
  return new AppError('FORBIDDEN', 'This cannot be done in the sample company.', {
    cure: 'Do it in a company of your own.',
  });
}

function denied(route: Route, user: User, { log }: Services, error: AppError): AppError {
  log.warn({ user: user.id, route: routeKey(route), code: error.code }, 'Access was denied.');
  return error;
}

function namedCompany({ params, query, body, headers }: FastifyRequest): unknown {
  for (const part of [params, query, body]) {
    if (typeof part === 'object' && part !== null && 'companyId' in part) return part.companyId;
  }
  return headers[COMPANY_HEADER];
}
