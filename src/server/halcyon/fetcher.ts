import type { HalcyonConnection } from '../../scanner/platforms/halcyon/connection.ts';
import { MINUTE } from '../../shared/domain/time.ts';
import { mayScan } from '../companies/plans.ts';
import type { Row } from '../db/schema.ts';
import { tenantOf } from '../db/tenant.ts';
import type { Core } from '../services.ts';
import { claimFeed } from './feed.ts';
import { runFetchJob } from './fetch-job.ts';
import { savedSession } from './source.ts';

const FETCHES_AT_ONCE = 8;

/** As long as Halcyon's refresh token lasts. */
const SESSION_KEPT_FOR = 15 * MINUTE;

export interface AlertFetcher {
  /** Starts the fetches that are due, and does not wait for them. */
  startDue: () => Promise<void>;
  stop: () => Promise<void>;
}

/** Fetches alerts beside the job queue, so that neither waits for the other. */
export function createAlertFetcher(core: Core, onEnded: () => void): AlertFetcher {
  const running = new Map<string, Promise<void>>();
  const sessions = new Map<
    string,
    { secret: string | null; session: HalcyonConnection; usedAt: number }
  >();
  const stopping = new AbortController();

  /** Kept between fetches, so that each is not a login in the tenant's audit log. */
  function sessionOf(source: Row<'sources'>): HalcyonConnection {
    const kept = sessions.get(source.id);
    const session = kept?.secret === source.secret ? kept.session : savedSession(source, core);
    sessions.set(source.id, { secret: source.secret, session, usedAt: core.now() });
    return session;
  }

  async function begin(companyId: string, sourceId: string): Promise<void> {
    const tenant = tenantOf(core, companyId);
    const feed = await tenant.write((db, { now }) => claimFeed(db, sourceId, now));
    if (!feed) return;
    const ended = runFetchJob({ feed, tenant, sessionOf, signal: stopping.signal }, core)
      .then((wasRead) => {
        if (!wasRead) sessions.delete(sourceId);
      })
      // It is taken again when its lease runs out.
      .catch((error: unknown) =>
        core.log.error({ err: error }, 'A fetch of alerts was not stored.'),
      )
      .finally(() => {
        running.delete(sourceId);
        onEnded();
      });
    running.set(sourceId, ended);
  }

  return {
    async startDue() {
      const now = core.now();
      for (const [id, { usedAt }] of sessions)
        if (now - usedAt > SESSION_KEPT_FOR) sessions.delete(id);
      const due = await core.database.read((db) =>
        db
          .selectFrom('alert_feeds')
          .innerJoin('companies', 'companies.id', 'alert_feeds.company_id')
          .selectAll('companies')
          .select('source_id')
          .where('due_at', '<=', now)
          .orderBy('due_at')
          .execute(),
      );
      for (const { source_id, ...company } of due) {
        if (running.size >= FETCHES_AT_ONCE || stopping.signal.aborted) return;
        if (!running.has(source_id) && mayScan(company, core.plans))
          await begin(company.id, source_id);
      }
    },
    async stop() {
      stopping.abort();
      await Promise.all(running.values());
    },
  };
}
