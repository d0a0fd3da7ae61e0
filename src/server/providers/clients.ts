import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { comparableName, createCompany, type Company } from '../companies/create.ts';
import { planOf, requireRoomFor } from '../companies/plans.ts';
import type { ServerDb } from '../db/database.ts';
import { scopeTo } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';
import type { CompanyContext } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { createInvite, type NewInvite } from '../members/invites.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { inheritRuleSettings } from '../rule-settings/inherit.ts';

export function requireProvider(company: Company): void {
  if (company.provider_application === 'approved') return;
  throw new AppError('FORBIDDEN', `${company.name} is not a service provider.`, {
    cure: 'Apply under Settings, Service provider.',
  });
}

export function readClients(
  db: ServerDb,
  providerId: string,
): Promise<(Company & { linkId: string })[]> {
  return db
    .selectFrom('provider_links as link')
    .innerJoin('companies', 'companies.id', 'link.client_id')
    .selectAll('companies')
    .select('link.id as linkId')
    .where('link.provider_id', '=', providerId)
    .where('link.status', '=', 'accepted')
    .execute();
}

/** Open invites count against the quota too, so accepting one never fails on it. */
export async function countClients(db: ServerDb, providerId: string): Promise<number> {
  const { used } = await db
    .selectFrom('provider_links')
    .select((eb) => eb.fn.countAll<number>().as('used'))
    .where('provider_id', '=', providerId)
    .where('status', '<>', 'declined')
    .executeTakeFirstOrThrow();
  return used;
}

export async function requireRoomForClient(
  { server }: Transaction,
  { company, services }: CompanyContext,
): Promise<void> {
  requireProvider(company);
  requireRoomFor(
    'clients',
    await countClients(server, company.id),
    planOf(company, services.plans),
  );
}

export async function linkClient(
  tx: Transaction,
  providerId: string,
  clientId: string,
): Promise<void> {
  await tx.server
    .insertInto('provider_links')
    .values({
      id: newId(),
      provider_id: providerId,
      client_id: clientId,
      email: '',
      status: 'accepted',
      sent_at: tx.now,
    })
    .execute();
  await inheritRuleSettings(tx, clientId);
}

/**
 * Creates clients outright, on the provider's plan. Send each returned invite once this has
 * committed.
 */
export async function addClients(
  tx: Transaction,
  wanted: readonly { name: string; adminEmail?: string }[],
  context: CompanyContext,
): Promise<{ client: Company; invite?: NewInvite }[]> {
  const { company: provider, user, services, audit } = context;
  const taken = new Set(
    (await readClients(tx.server, provider.id)).map(({ name }) => comparableName(name)),
  );
  const added = [];
  for (const { name, adminEmail } of wanted) {
    await requireRoomForClient(tx, context);
    if (taken.has(comparableName(name))) {
      throw new AppError('CONFLICT', `You already have a client named ${name}.`, { field: 'name' });
    }
    taken.add(comparableName(name));
    const inherited = {
      plan_id: provider.plan_id,
      default_scan_hours: provider.default_scan_hours,
    };
    const client = await createCompany(tx, { name, ...inherited }, provider.id);
    await linkClient(tx, provider.id, client.id);
    await refreshSummary(scopeTo(tx.server, client.id), tx.now);
    await audit(tx, 'client.created', `Created the client ${name}.`);
    await recordAudit(
      tx,
      client.id,
      actorOf(user, provider.name),
      'company.created',
      `Created ${name}.`,
    );
    const company = { ...client, role: 'ADMIN', managedBy: provider } as const;
    const invite =
      adminEmail === undefined
        ? undefined
        : await createInvite(tx, { email: adminEmail, role: 'ADMIN' }, { company, user, services });
    added.push({ client, invite });
  }
  return added;
}
