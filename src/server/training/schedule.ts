import { scopeTo, type CompanyDb } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';

/** Has the company's training and policies settled again, no later than this. */
export async function lookAgainBy(db: CompanyDb, due_at: number): Promise<void> {
  await db
    .insertInto('learning_schedules')
    .values({ due_at })
    .onConflict((conflict) =>
      conflict
        .column('company_id')
        .doUpdateSet({ due_at })
        .where('learning_schedules.due_at', '>', due_at),
    )
    .execute();
}

/** Call when someone joins, leaves or changes role: their lessons and policies follow at the next tick. */
export async function noteMembersChanged(
  { server, now }: Transaction,
  companyId: string,
): Promise<void> {
  await scopeTo(server, companyId).updateTable('learning_schedules').set({ due_at: now }).execute();
}
