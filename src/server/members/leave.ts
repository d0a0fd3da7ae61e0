import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { updateUser, userById, type User } from '../auth/accounts.ts';
import { ownCompanies } from '../companies/access.ts';
import type { Transaction } from '../db/transaction.ts';
import { deleteSample } from '../sample/remove.ts';
import { noteMembersChanged } from '../training/schedule.ts';

async function otherHomeOf(tx: Transaction, user: User, id: string): Promise<string | undefined> {
  const companies = await ownCompanies(tx.server, user.id, tx.now);
  return companies.find((company) => !company.is_sample && company.id !== id)?.id;
}

/** If it was their own company, another of theirs takes its place; with none, their account ends. */
export async function leaveCompany(tx: Transaction, user: User, companyId: string): Promise<void> {
  await tx.server
    .deleteFrom('memberships')
    .where('company_id', '=', companyId)
    .where('user_id', '=', user.id)
    .execute();
  await noteMembersChanged(tx, companyId);
  if (user.home_company_id !== companyId) return;
  const other = await otherHomeOf(tx, user, companyId);
  if (other) {
    await updateUser(tx, user.id, { home_company_id: other });
    return;
  }
  if (user.is_operator) {
    throw new AppError(
      'CONFLICT',
      "This is the server's operator, whose account cannot be deleted.",
      { cure: 'Give them the Employee role instead.' },
    );
  }
  await deleteSample(tx, user.id);
  await tx.server.deleteFrom('users').where('id', '=', user.id).execute();
}

/** Only tidies up: `ownCompanies` has refused these people since their end date. */
export async function removeEndedMembers(tx: Transaction): Promise<void> {
  const ended = await tx.server
    .selectFrom('memberships')
    .innerJoin('companies', 'companies.id', 'memberships.company_id')
    .select(['user_id', 'company_id', 'companies.name'])
    .where('ends_at', '<=', tx.now)
    .execute();
  for (const [userId, memberships] of Map.groupBy(ended, ({ user_id }) => user_id)) {
    const user = await userById(tx.server, userId);
    tx.notified.add(userId);
    for (const { company_id, name } of memberships) {
      const detail = `The access of ${user.email} reached its end date.`;
      await recordAudit(tx, company_id, actorOf(user, name), 'member.access_ended', detail);
      if (user.is_operator && !(await otherHomeOf(tx, user, company_id))) {
        await tx.server
          .updateTable('memberships')
          .set({ role: 'EMPLOYEE', ends_at: null })
          .where('company_id', '=', company_id)
          .where('user_id', '=', userId)
          .execute();
      } else await leaveCompany(tx, user, company_id);
    }
  }
}
