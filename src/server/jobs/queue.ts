import type { Row } from '../db/schema.ts';
import { tenantOf, type CompanyDb, type Tenant } from '../db/tenant.ts';
import { newId } from '../ids.ts';
import type { Core } from '../services.ts';
import { scheduleFrom } from '../sources/queries.ts';

/** How long a job stays with a runner that has gone silent. */
export const LEASE_MS = 20_000;

export interface HeldJob extends Pick<Row<'jobs'>, 'id' | 'source_id' | 'attempts'> {
  claim: string;
  companyId: string;
  tenant: Tenant;
}

/** A source has at most one job. Its schedule counts from this scan, however many were missed. */
export async function queueScan(
  db: CompanyDb,
  source: Pick<Row<'sources'>, 'id' | 'scan_every_hours'>,
  now: number,
): Promise<void> {
  await db
    .insertInto('jobs')
    .values({ id: newId(), source_id: source.id, lease_until: 0, attempts: 0, created_at: now })
    .onConflict((conflict) => conflict.column('source_id').doNothing())
    .execute();
  await db
    .updateTable('sources')
    .set(scheduleFrom(now, source.scan_every_hours))
    .where('id', '=', source.id)
    .execute();
}

export async function dropScanJob(db: CompanyDb, sourceId: string): Promise<void> {
  await db.deleteFrom('jobs').where('source_id', '=', sourceId).execute();
}

/** Takes the oldest job that no live runner holds. `running` are the caller's own. */
export async function claimJob(
  core: Core,
  running: readonly string[],
): Promise<HeldJob | undefined> {
  const now = core.now();
  const waiting = await core.database.read((db) =>
    db
      .selectFrom('jobs')
      .select(['id', 'company_id'])
      .where('lease_until', '<=', now)
      .orderBy('created_at')
      .limit(running.length + 10)
      .execute(),
  );
  for (const { id, company_id } of waiting.filter((job) => !running.includes(job.id))) {
    const tenant = tenantOf(core, company_id);
    const claim = newId();
    const job = await tenant.write((db) =>
      db
        .updateTable('jobs')
        .set((eb) => ({ claim, lease_until: now + LEASE_MS, attempts: eb('attempts', '+', 1) }))
        .where('id', '=', id)
        .where('lease_until', '<=', now)
        .returning(['id', 'source_id', 'attempts'])
        .executeTakeFirst(),
    );
    if (job) return { ...job, claim, companyId: company_id, tenant };
  }
  return undefined;
}

/** False when the job was cancelled, or has passed to another runner. */
export async function renewLease(job: HeldJob, now: number): Promise<boolean> {
  const { numUpdatedRows } = await job.tenant.write((db) =>
    db
      .updateTable('jobs')
      .set({ lease_until: now + LEASE_MS })
      .where('id', '=', job.id)
      .where('claim', '=', job.claim)
      .executeTakeFirstOrThrow(),
  );
  return numUpdatedRows > 0n;
}

/** Hands a job back unfinished, without counting the attempt against it. */
export async function releaseJob(job: HeldJob): Promise<void> {
  await job.tenant.write((db) =>
    db
      .updateTable('jobs')
      .set({ claim: null, lease_until: 0, attempts: job.attempts - 1 })
      .where('id', '=', job.id)
      .where('claim', '=', job.claim)
      .execute(),
  );
}

/** Call in the transaction that stores the outcome, and store nothing if it answers false. */
export async function finishJob(db: CompanyDb, job: HeldJob): Promise<boolean> {
  const { numDeletedRows } = await db
    .deleteFrom('jobs')
    .where('id', '=', job.id)
    .where('claim', '=', job.claim)
    .executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}
