import { NO_LOCK } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { tenantOf, type CompanyDb, type Tenant } from '../db/tenant.ts';
import { newId } from '../ids.ts';
import type { Core } from '../services.ts';
import { scheduleFrom } from '../sources/queries.ts';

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

/** Those with a job that no live runner holds, the longest waiting first. */
export async function waitingCompanies(core: Core, running: readonly string[]): Promise<string[]> {
  const rows = await core.database.read((db) =>
    db
      .selectFrom('jobs')
      .select('company_id')
      .where('lease_until', '<=', core.now())
      .where('id', 'not in', ['', ...running])
      .groupBy('company_id')
      .orderBy((eb) => eb.fn.min('created_at'))
      .execute(),
  );
  return rows.map(({ company_id }) => company_id);
}

/** Takes the company's oldest job that no live runner holds. `running` are the caller's own. */
export async function claimJob(
  core: Core,
  companyId: string,
  running: readonly string[],
): Promise<HeldJob | undefined> {
  const tenant = tenantOf(core, companyId);
  const claim = newId();
  const job = await tenant.write(async (db, { now }) => {
    const oldest = await db
      .selectFrom('jobs')
      .select('id')
      .where('lease_until', '<=', now)
      .where('id', 'not in', ['', ...running])
      .orderBy('created_at')
      .limit(1)
      .executeTakeFirst();
    return (
      db
        .updateTable('jobs')
        .set((eb) => ({ claim, lease_until: now + core.leaseMs, attempts: eb('attempts', '+', 1) }))
        .where('id', '=', oldest?.id ?? '')
        // A renewal takes no lock on the company, and may have come in between.
        .where('lease_until', '<=', now)
        .returning(['id', 'source_id', 'attempts'])
        .executeTakeFirst()
    );
  });
  return job && { ...job, claim, companyId, tenant };
}

/** False when the job was cancelled, or has passed to another runner. */
export async function renewLease(job: HeldJob, { database, now, leaseMs }: Core): Promise<boolean> {
  const { numUpdatedRows } = await database.write(NO_LOCK, (db) =>
    db
      .updateTable('jobs')
      .set({ lease_until: now() + leaseMs })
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
