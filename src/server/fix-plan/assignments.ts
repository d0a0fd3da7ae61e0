import { fullName } from '../auth/accounts.ts';
import { batches } from '../db/batches.ts';
import type { ServerDb } from '../db/database.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { readMembers } from '../members/queries.ts';
import { recount } from '../store/recount.ts';

export interface Assignee {
  userId: string;
  name: string;
  provider: string | null;
}

/** Everyone who may see the company's findings. */
export async function readAssignees(db: ServerDb, companyId: string): Promise<Assignee[]> {
  const providers = await db
    .selectFrom('provider_links as link')
    .innerJoin('companies', 'companies.id', 'link.provider_id')
    .select(['companies.id', 'companies.name'])
    .where('link.client_id', '=', companyId)
    .where('link.status', '=', 'accepted')
    .where('companies.provider_application', '=', 'approved')
    .execute();
  const assignees = new Map<string, Assignee>();
  for (const { id, name: provider } of [{ id: companyId, name: null }, ...providers]) {
    for (const member of await readMembers(db, id)) {
      if (member.role !== 'ADMIN' || assignees.has(member.id)) continue;
      const name = fullName(member) || (member.email ?? '');
      assignees.set(member.id, { userId: member.id, name, provider });
    }
  }
  return [...assignees.values()];
}

/** The findings are all of one opportunity. */
export async function assign(
  db: CompanyDb,
  opportunity: { source_id: string; rule_code: string },
  findingIds: readonly string[],
  to: Assignee | null,
  at: number,
): Promise<void> {
  for (const ids of batches(findingIds)) {
    await db.deleteFrom('assignments').where('id', 'in', ids).execute();
    if (!to) continue;
    await db
      .insertInto('assignments')
      .values(ids.map((id) => ({ id, ...opportunity, user_id: to.userId, name: to.name })))
      .execute();
  }
  await recount(db, [opportunity], at);
}
