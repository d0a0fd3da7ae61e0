import { sql } from 'kysely';
import { transact } from '../db/transaction.ts';
import { removeEndedMembers } from '../members/leave.ts';
import type { Core } from '../services.ts';
import { sendMonthlyReport } from './monthly.ts';

const sending = new WeakSet<Core>();

/** Ends auditors' memberships and starts the monthly reports. Idle, it makes one query. */
export async function startDueReports(core: Core): Promise<void> {
  const now = core.now();
  const due = await core.database.read((db) =>
    db
      .selectFrom('report_schedules')
      .select(['company_id', sql<string>`'report'`.as('kind')])
      .where('next_at', '<=', now)
      .unionAll(
        db
          .selectFrom('memberships')
          .select(['company_id', sql<string>`'member'`.as('kind')])
          .where('ends_at', '<=', now),
      )
      .execute(),
  );
  if (due.some(({ kind }) => kind === 'member')) await transact(core, null, removeEndedMembers);
  const companyIds = due.flatMap(({ kind, company_id }) => (kind === 'report' ? company_id : []));
  // Not awaited: a slow mail server must not hold up the tick that renews the leases of scans.
  if (companyIds.length > 0 && !sending.has(core)) void sendInTurn(core, companyIds);
}

async function sendInTurn(core: Core, companyIds: readonly string[]): Promise<void> {
  sending.add(core);
  for (const companyId of companyIds) {
    await sendMonthlyReport(core, companyId).catch((error: unknown) =>
      core.log.error({ err: error, company: companyId }, 'A monthly report was not sent.'),
    );
  }
  sending.delete(core);
}
