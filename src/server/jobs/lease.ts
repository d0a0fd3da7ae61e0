import { errorMessage } from '../../shared/error-message.ts';
import type { Core } from '../services.ts';
import { renewLease, type HeldJob } from './queue.ts';

export const RENEWALS_PER_LEASE = 4;

export interface Lease {
  /** Aborts once the job is cancelled, or may have passed to another runner. */
  lost: AbortSignal;
  renew: () => void;
  end: () => void;
}

/** Renews by itself, so that nothing else that the runner waits for can cost it the job. */
export function keepLease(job: HeldJob, core: Core): Lease {
  const loss = new AbortController();
  let renewedAt = core.now();
  let isRenewing = false;

  async function renew(): Promise<void> {
    if (isRenewing) return;
    isRenewing = true;
    try {
      if (!(await renewLease(job, core))) loss.abort();
      renewedAt = core.now();
    } catch (error) {
      core.log.warn({ job: job.id }, `A scan's lease was not renewed: ${errorMessage(error)}`);
      const nextTry = core.now() + core.leaseMs / RENEWALS_PER_LEASE;
      if (nextTry >= renewedAt + core.leaseMs) loss.abort();
    } finally {
      isRenewing = false;
    }
  }

  const timer = setInterval(() => void renew(), core.leaseMs / RENEWALS_PER_LEASE);
  return { lost: loss.signal, renew: () => void renew(), end: () => clearInterval(timer) };
}
