import { createAlertFetcher } from '../halcyon/fetcher.ts';
import type { Core } from '../services.ts';
import { startDueWork } from './due-work.ts';
import type { Jobs, ProgressReport } from './jobs.ts';
import { claimJob, LEASE_MS, renewLease, type HeldJob } from './queue.ts';
import { runScanJob } from './scan-job.ts';

const SCANS_AT_ONCE = 3;
const TICK_MS = LEASE_MS / 4;

interface Running {
  job: HeldJob;
  abort: AbortController;
  ended: Promise<void>;
}

/** Works through the queue and the schedule. Any number of runners may share one database. */
export function startRunner(
  core: Core,
  report: (report: ProgressReport) => void,
): Omit<Jobs, 'progressOf'> {
  const running = new Map<string, Running>();
  const alerts = createAlertFetcher(core, wake);
  let isStopped = false;
  let isTickWaiting = false;
  let ticks = Promise.resolve();

  function begin(job: HeldJob): void {
    const abort = new AbortController();
    const ended = runScanJob(job, core, {
      signal: abort.signal,
      onProgress: (progress) => report({ jobId: job.id, progress }),
    })
      // The job stays in the queue, and is taken again when its lease runs out.
      .catch((error: unknown) => core.log.error({ err: error }, "A scan's outcome was not stored."))
      .finally(() => {
        running.delete(job.id);
        report({ jobId: job.id, progress: null });
        wake();
      });
    running.set(job.id, { job, abort, ended });
  }

  async function tick(): Promise<void> {
    isTickWaiting = false;
    for (const { job, abort } of running.values()) {
      if (!(await renewLease(job, core.now()))) abort.abort();
    }
    await startDueWork(core);
    await alerts.startDue();
    while (running.size < SCANS_AT_ONCE) {
      const job = isStopped ? undefined : await claimJob(core, [...running.keys()]);
      if (!job) return;
      begin(job);
    }
  }

  function wake(): void {
    if (isStopped || isTickWaiting) return;
    isTickWaiting = true;
    ticks = ticks
      .then(tick)
      .catch((error: unknown) =>
        core.log.error({ err: error }, 'The job queue could not be read.'),
      );
  }

  const timer = setInterval(wake, TICK_MS);
  wake();
  return {
    wake,
    async stop() {
      isStopped = true;
      clearInterval(timer);
      await ticks;
      for (const { abort } of running.values()) abort.abort();
      await Promise.all([alerts.stop(), ...[...running.values()].map(({ ended }) => ended)]);
    },
  };
}
