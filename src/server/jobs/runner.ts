import { createChore } from '../chore.ts';
import { createAlertFetcher } from '../halcyon/fetcher.ts';
import type { Core } from '../services.ts';
import { deliverDueWebhooks, stopWebhooks } from '../webhooks/due.ts';
import { startDueWork } from './due-work.ts';
import type { Jobs, ProgressReport } from './jobs.ts';
import { keepLease, RENEWALS_PER_LEASE, type Lease } from './lease.ts';
import { runScanJob } from './scan-job.ts';
import { localTurns, type Turn, type Turns } from './turns.ts';

/** Works through the queue and the schedule. Any number of runners may share one database. */
export function startRunner(
  core: Core,
  report: (report: ProgressReport) => void,
  turns: Turns = localTurns(core),
): Omit<Jobs, 'progressOf'> {
  const running = new Map<string, { lease: Lease; ended: Promise<void> }>();
  const alerts = createAlertFetcher(core, wake);
  const stopping = new AbortController();

  async function run({ job, end }: Turn, lease: Lease): Promise<void> {
    const startedAt = core.now();
    const about = { job: job.id, company: job.companyId, source: job.source_id };
    const outcome = await runScanJob(job, core, {
      signal: AbortSignal.any([lease.lost, stopping.signal]),
      onProgress: (progress) => report({ jobId: job.id, progress }),
    }).catch((error: unknown) => {
      // The job stays in the queue, and is taken again when its lease runs out.
      core.log.error({ ...about, err: error }, "A scan's outcome was not stored.");
      return 'interrupted' as const;
    });
    lease.end();
    // A turn that is left open expires by itself.
    await end().catch(() => undefined);
    running.delete(job.id);
    const ended = { outcome, seconds: (core.now() - startedAt) / 1000 };
    core.log.info({ ...about, ...ended }, 'A scan ended.');
    report({ jobId: job.id, progress: null, ended });
    wake();
  }

  const scans = createChore(core, stopping.signal, 'The job queue could not be read.', async () => {
    while (running.size < core.scansAtOnce && !stopping.signal.aborted) {
      const turn = await turns.next([...running.keys()]);
      if (!turn) return;
      const lease = keepLease(turn.job, core);
      running.set(turn.job.id, { lease, ended: run(turn, lease) });
    }
  });

  // Apart from the scans, which a slow report or mail server must not hold up.
  const schedule = createChore(
    core,
    stopping.signal,
    'Work that was due could not be started.',
    async () => {
      await startDueWork(core, scans.request);
      await alerts.startDue();
    },
  );

  const webhooks = createChore(core, stopping.signal, 'Webhooks could not be sent.', () =>
    deliverDueWebhooks(core),
  );

  function wake(): void {
    scans.request();
    schedule.request();
    webhooks.request();
  }

  const timer = setInterval(wake, core.leaseMs / RENEWALS_PER_LEASE);
  wake();
  return {
    wake() {
      // This is how a cancelled scan learns of it.
      for (const { lease } of running.values()) lease.renew();
      wake();
    },
    async stop() {
      clearInterval(timer);
      stopping.abort();
      await Promise.all([scans.settled(), schedule.settled(), webhooks.settled()]);
      await stopWebhooks(core);
      await Promise.all([alerts.stop(), ...[...running.values()].map(({ ended }) => ended)]);
      await turns.stop();
    },
  };
}
