import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import { fetchAlerts } from '../../scanner/platforms/halcyon/alert-feed.ts';
import type { HalcyonConnection } from '../../scanner/platforms/halcyon/connection.ts';
import { DAY, HOUR, MINUTE } from '../../shared/domain/time.ts';
import type { Row } from '../db/schema.ts';
import type { Tenant } from '../db/tenant.ts';
import { storeFailure } from '../jobs/scan-job.ts';
import { alert } from '../notifications/alerts.ts';
import type { Core } from '../services.ts';
import { accountInWords, requireSource } from '../sources/queries.ts';
import { FEED_LEASE_MS, feedErrorColumn, finishFeed, type Feed } from './feed.ts';
import { ALERTS_KEPT_FOR, announceAlerts, readKnownAlerts, storeAlerts } from './store-alerts.ts';

const FETCH_EVERY = 3 * MINUTE;

/** A review leaves an alert's times alone, so alerts are read again: recent ones by every fetch. */
const ALWAYS_REREAD = 7 * DAY;
const REREAD_ALL_EVERY = HOUR;

export interface FetchJob {
  feed: Feed;
  tenant: Tenant;
  sessionOf: (source: Row<'sources'>) => HalcyonConnection;
  /** The runner is stopping. */
  signal: AbortSignal;
}

/** Answers whether the alerts were read. */
export async function runFetchJob(job: FetchJob, core: Core): Promise<boolean> {
  const timeout = AbortSignal.timeout(FEED_LEASE_MS - MINUTE);
  try {
    await fetchAndStore({ ...job, signal: AbortSignal.any([job.signal, timeout]) }, core.now());
    return true;
  } catch (error) {
    if (job.signal.aborted)
      await job.tenant.write((db, { now }) => finishFeed(db, job.feed, { due_at: now }));
    else if (timeout.aborted)
      await recordFailure(
        job,
        new ConnectionError(
          'unreachable',
          'Halcyon took too long to list the alerts.',
          'It is tried again.',
        ),
      );
    else if (error instanceof ConnectionError) await recordFailure(job, error);
    else {
      core.log.error({ err: error }, 'Fetching alerts failed.');
      const message = 'Fetching the alerts stopped on an error in Parapet.';
      await recordFailure(
        job,
        new ConnectionError(
          'unexpected',
          message,
          "If it repeats, the server's log has the details.",
        ),
      );
    }
    return false;
  }
}

async function fetchAndStore(
  { feed, tenant, sessionOf, signal }: FetchJob,
  now: number,
): Promise<void> {
  const { source, known } = await tenant.read(async (db) => ({
    source: await requireSource(db, feed.source_id),
    known: await readKnownAlerts(db, feed.source_id),
  }));
  const readsAll = now - feed.reread_at >= REREAD_ALL_EVERY;
  const since = now - (readsAll ? ALERTS_KEPT_FOR : ALWAYS_REREAD);
  const fetched = await fetchAlerts(sessionOf(source), {
    now,
    signal,
    since,
    knownDevices(id, lastOccurredAt) {
      const before = known.get(id);
      return before?.updated_at === lastOccurredAt ? (before.asset.name ?? undefined) : undefined;
    },
  });
  await tenant.write(async (db, tx) => {
    const outcome = {
      due_at: tx.now + FETCH_EVERY,
      fetched_at: now,
      reread_at: readsAll ? now : feed.reread_at,
      error: null,
    };
    if (!(await finishFeed(db, feed, outcome))) return;
    const news = await storeAlerts(db, source.id, known, { ...fetched, since, now });
    // The first fetch finds the history, and may come long after connecting.
    const isSinceConnecting = ({ updated_at }: { updated_at: string }): boolean =>
      Date.parse(updated_at) > source.created_at;
    await announceAlerts(
      tx,
      source,
      feed.fetched_at === null ? news.filter(isSinceConnecting) : news,
    );
  });
}

function recordFailure({ feed, tenant }: FetchJob, failure: ConnectionError): Promise<void> {
  const { problem, message, cure } = failure;
  const isPasswordRefused = problem === 'credentials' || problem === 'expired';
  const wasAnnounced = feed.error !== null && feedErrorColumn.read(feed.error).isAnnounced;
  // A laptop is often offline for a while, and that is no news.
  const isAnnounced = wasAnnounced || problem !== 'unreachable';
  return tenant.write(async (db, tx) => {
    const error = feedErrorColumn.write({ problem, message, cure, isAnnounced });
    // Trying a wrong password every few minutes would lock the account.
    if (
      !(await finishFeed(db, feed, {
        error,
        due_at: isPasswordRefused ? null : tx.now + FETCH_EVERY,
      }))
    )
      return;
    if (isPasswordRefused) return storeFailure(db, tx, feed.source_id, failure);
    if (wasAnnounced || !isAnnounced) return;
    await alert(tx, {
      type: 'CONNECTION_BROKEN',
      message: `The alerts of ${accountInWords(await requireSource(db, feed.source_id))} can no longer be fetched.`,
      detail: `${message} ${cure}`,
      data: { integration_id: feed.source_id },
    });
  });
}
