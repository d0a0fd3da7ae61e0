import { PLATFORM_NAMES, type PlatformCode } from '../../shared/domain/platform.ts';
import { AppError } from '../app-error.ts';
import type { Company } from '../companies/create.ts';
import { planOf } from '../companies/plans.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { newId } from '../ids.ts';
import { dropScanJob, queueScan } from '../jobs/queue.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import type { Core } from '../services.ts';
import { insertSource, readSources, scheduleFrom } from './queries.ts';

type Source = Row<'sources'>;
type Columns = Pick<Source, 'name' | 'settings' | 'secret'> & { scanEveryHours?: number };

export function requireRoomFor(platform: PlatformCode, used: number, quota: number): void {
  if (used < quota) return;
  const message = `The maximum connections for ${PLATFORM_NAMES[platform]} have been reached.`;
  throw new AppError('INTEGRATION_EXCEED', message, {
    cure: 'Remove an existing connection first, or contact support.',
  });
}

/** Adds an account within the quota, or renews it if it is there, and queues its scan. Gives its id. */
export async function connectSource(
  db: CompanyDb,
  { company, services }: { company: Company; services: Core },
  platform: PlatformCode,
  accountId: string,
  describe: (id: string, earlier: Source | undefined) => Columns,
): Promise<string> {
  const now = services.now();
  const sources = await readSources(db, [platform]);
  const earlier = sources.find(({ account_id }) => account_id === accountId);
  const quota = planOf(company, services.plans).quotas.connections;
  if (!earlier) requireRoomFor(platform, sources.length, quota);
  const id = earlier?.id ?? newId();
  const { scanEveryHours, ...own } = describe(id, earlier);
  const hours = scanEveryHours ?? earlier?.scan_every_hours ?? company.default_scan_hours;
  const columns = { ...own, ...scheduleFrom(now, hours) };
  if (earlier) {
    await db.updateTable('sources').set(columns).where('id', '=', id).execute();
    // A scan under way still has the old credentials and settings.
    await dropScanJob(db, id);
  } else {
    await insertSource(db, { id, platform, account_id: accountId, ...columns }, now);
  }
  await queueScan(db, { id, ...columns }, now);
  await refreshSummary(db, now);
  return id;
}
