import type { listAllCompanies } from '../../shared/contract/operator.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import type { SubscriptionStatus } from '../../shared/domain/plan.ts';
import { AppError } from '../app-error.ts';
import { recordAudit, type Actor } from '../audit/record.ts';
import { adminIdsOf } from '../companies/access.ts';
import type { Company } from '../companies/create.ts';
import { planOf, requirePlan } from '../companies/plans.ts';
import type { Plans } from '../config.ts';
import type { ServerDb } from '../db/database.ts';
import type { Transaction } from '../db/transaction.ts';
import { isoTime } from '../iso-time.ts';
import { readMembers } from '../members/queries.ts';
import { notify } from '../notifications/notify.ts';
import { readClients } from '../providers/clients.ts';
import { inheritRuleSettings } from '../rule-settings/inherit.ts';

export type CompanyListing = RouteOutput<typeof listAllCompanies>['companies'][number];

/** Applications that wait come first. */
export async function readAllCompanies(db: ServerDb, plans: Plans): Promise<CompanyListing[]> {
  const rows = await db
    .selectFrom('companies')
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom('memberships')
        .select(eb.fn.countAll<number>().as('count'))
        .whereRef('company_id', '=', 'companies.id')
        .as('members'),
    )
    .where('is_sample', '=', 0)
    .orderBy('created_at')
    .execute();
  return rows
    .toSorted(
      (a, b) =>
        Number(b.provider_application === 'pending') - Number(a.provider_application === 'pending'),
    )
    .map((company) => ({
      id: company.id,
      name: company.name,
      createdAt: isoTime(company.created_at),
      members: company.members ?? 0,
      planId: planOf(company, plans).id,
      status: company.subscription_status,
      providerApplication: company.provider_application,
      applicationNote: company.application_note,
    }));
}

export async function decideApplication(
  tx: Transaction,
  id: string,
  isApproved: boolean,
  actor: Actor,
): Promise<void> {
  const company = await requireCompany(tx.server, id);
  const decision = isApproved ? 'approved' : 'denied';
  if (company.provider_application === null) {
    throw new AppError('CONFLICT', `${company.name} has not applied to become a service provider.`);
  }
  if (company.provider_application === decision) return;
  await tx.server
    .updateTable('companies')
    .set({ provider_application: decision })
    .where('id', '=', id)
    .execute();
  for (const client of await readClients(tx.server, id)) await inheritRuleSettings(tx, client.id);
  const message = `The application of ${company.name} to be a service provider was ${decision}.`;
  await recordAudit(tx, id, actor, `provider.${decision}`, message);
  await notify(tx, await adminIdsOf(tx.server, id), {
    type: isApproved ? 'PROVIDER_APPLICATION_APPROVED' : 'PROVIDER_APPLICATION_DENY',
    companyId: id,
    message,
    detail: isApproved
      ? 'Add your first client under Companies.'
      : "This server's operator can tell you why.",
  });
}

export async function changePlan(
  tx: Transaction,
  { id, planId, status }: { id: string; planId?: string; status?: SubscriptionStatus },
  plans: Plans,
  actor: Actor,
): Promise<string> {
  const company = await requireCompany(tx.server, id);
  if (planId === undefined && status === undefined)
    throw new AppError('INVALID_INPUT', 'Give a plan, a status or both.');
  const columns = {
    // The command line may lack the server's PARAPET_PLANS, and must not lose a plan for that.
    plan_id: planId === undefined ? company.plan_id : requirePlan(planId, plans).id,
    subscription_status: status ?? company.subscription_status,
  };
  await tx.server.updateTable('companies').set(columns).where('id', '=', id).execute();
  const detail = `${company.name} is on the plan ${columns.plan_id ?? plans[0].id}, ${columns.subscription_status}.`;
  await recordAudit(tx, id, actor, 'plan.changed', detail);
  // Their open windows then learn of it.
  for (const member of await readMembers(tx.server, id)) tx.notified.add(member.id);
  return detail;
}

function requireCompany(db: ServerDb, id: string): Promise<Company> {
  return db
    .selectFrom('companies')
    .selectAll()
    .where('id', '=', id)
    .where('is_sample', '=', 0)
    .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'There is no such company.'));
}
