import { isLapsed } from '../../shared/domain/plan.ts';
import { HOUR } from '../../shared/domain/time.ts';
import { tenantOf } from '../db/tenant.ts';
import { settlePolicies } from '../policies/settle.ts';
import type { Core } from '../services.ts';
import { lookAgainBy } from './schedule.ts';
import { settleTraining } from './settle.ts';

/** The rest wait for the next tick, so that scans are not held up. */
const COMPANIES_A_TICK = 50;

/** One indexed query when nothing is due. */
export async function startDueLearning(core: Core): Promise<void> {
  const due = await core.database.read((db) =>
    db
      .selectFrom('learning_schedules')
      .innerJoin('companies', 'companies.id', 'company_id')
      .select(['id', 'subscription_status'])
      .where('due_at', '<=', core.now())
      .orderBy('due_at')
      .limit(COMPANIES_A_TICK)
      .execute(),
  );
  for (const { id, subscription_status } of due) {
    const tenant = tenantOf(core, id);
    try {
      await tenant.write(async (db, tx) => {
        // Deleting the row claims the work: another server finds nothing left to do.
        const claim = db.deleteFrom('learning_schedules').where('due_at', '<=', tx.now);
        if (!(await claim.returning('due_at').executeTakeFirst())) return;
        if (isLapsed(subscription_status)) return lookAgainBy(db, tx.now + HOUR);
        await settleTraining(db, tx);
        await settlePolicies(db, tx);
      });
    } catch (error) {
      core.log.error(
        { err: error, company: id },
        'Training and policies were not brought up to date.',
      );
      await tenant.write((db, { now }) =>
        db
          .updateTable('learning_schedules')
          .set({ due_at: now + HOUR })
          .execute(),
      );
    }
  }
}
