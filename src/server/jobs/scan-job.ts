import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { ScanOptions } from '../../scanner/engine/platform.ts';
import { DAY, HOUR, MINUTE } from '../../shared/domain/time.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { isStorageTrouble } from '../db/trouble.ts';
import { connectSuiteDomains } from '../domains/connect.ts';
import { resumeFeed } from '../halcyon/feed.ts';
import { alertToBrokenConnection } from '../notifications/alerts.ts';
import { freshenPeople } from '../people/refresh.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import type { Core } from '../services.ts';
import { requireSource } from '../sources/queries.ts';
import { scanSource } from '../sources/scan-source.ts';
import {
  awsSettingsOf,
  errorColumn,
  halcyonSettingsOf,
  oauthSettingsOf,
} from '../sources/settings.ts';
import { storeScan } from '../store/store-scan.ts';
import { followAwsEndpoints } from '../sweeper/aws-targets.ts';
import { queueFinishedScan } from '../webhooks/events.ts';
import type { ScanOutcome } from './jobs.ts';
import { finishJob, releaseJob, type HeldJob } from './queue.ts';

/** A scan that keeps killing its runner must not come back for ever. */
const MOST_ATTEMPTS = 5;

/** A laptop that has just woken is often not online yet. */
const RETRY_UNREACHABLE_AFTER = 5 * MINUTE;

export async function runScanJob(
  job: HeldJob,
  core: Core,
  options: Required<Pick<ScanOptions, 'signal' | 'onProgress'>>,
): Promise<ScanOutcome> {
  try {
    if (job.attempts > MOST_ATTEMPTS) {
      const message = `The scan was interrupted ${MOST_ATTEMPTS} times in a row.`;
      throw new ConnectionError('unexpected', message, 'Scan again, or choose fewer regions.');
    }
    const source = await job.tenant.read((db) => requireSource(db, job.source_id));
    const startedAt = core.now();
    const result = await scanSource({ source, companyId: job.companyId }, core, {
      ...options,
      now: startedAt,
    });
    const scan = { sourceId: source.id, result, startedAt, endedAt: core.now() };
    await storeScan(
      job.tenant,
      scan,
      (db) => finishJob(db, job),
      async (db, tx, newDomains) => {
        if (oauthSettingsOf(source)) await connectSuiteDomains(db, tx, source, newDomains, core);
        if (awsSettingsOf(source)) await followAwsEndpoints(db, tx, source, result, core);
        if (halcyonSettingsOf(source)) await resumeFeed(db, source.id, tx.now);
        await queueFinishedScan(db, tx, source);
      },
    );
    await freshenPeople(core, job.companyId);
    return 'done';
  } catch (error) {
    if (isStorageTrouble(error)) throw error;
    if (options.signal.aborted) {
      await releaseJob(job);
      return 'interrupted';
    }
    await recordFailure(job, error, core);
    await freshenPeople(core, job.companyId);
    return 'failed';
  }
}

/** Findings stay as last known: the source carries the error, and counts as unread. */
async function recordFailure(job: HeldJob, error: unknown, { log }: Core): Promise<void> {
  if (!(error instanceof ConnectionError)) log.error({ err: error }, 'A scan failed.');
  const failure =
    error instanceof ConnectionError
      ? error
      : new ConnectionError(
          'unexpected',
          'The scan stopped on an error in Parapet, and nothing was changed.',
          "Scan again. If it repeats, the server's log has the details.",
        );
  await job.tenant.write(async (db, tx) => {
    if (await finishJob(db, job)) await storeFailure(db, tx, job.source_id, failure);
  });
}

export async function storeFailure(
  db: CompanyDb,
  tx: CompanyTransaction,
  sourceId: string,
  { problem, message, cure }: ConnectionError,
): Promise<void> {
  const source = await requireSource(db, sourceId);
  const wasAnnounced =
    source.last_error !== null && errorColumn.read(source.last_error).isAnnounced;
  // A laptop is often offline for a while, and that is no news.
  const unreadFor = tx.now - (source.last_scan_at ?? source.created_at);
  const isBroken = problem !== 'unreachable' || unreadFor > source.scan_every_hours * HOUR + DAY;
  if (isBroken && !wasAnnounced) await alertToBrokenConnection(tx, source, { message, cure });
  const retryAt = tx.now + RETRY_UNREACHABLE_AFTER;
  const isRetried = problem === 'unreachable' && source.next_scan_at !== null;
  await db
    .updateTable('sources')
    .set({
      last_error: errorColumn.write({
        message,
        cure,
        needsReconnect: problem !== 'unreachable' && problem !== 'unexpected',
        isAnnounced: isBroken || wasAnnounced,
      }),
      next_scan_at: isRetried ? retryAt : source.next_scan_at,
    })
    .where('id', '=', source.id)
    .execute();
  await refreshSummary(db, tx.now);
}
