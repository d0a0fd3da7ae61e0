import type { Core } from '../services.ts';
import { claimJob, waitingCompanies, type HeldJob } from './queue.ts';

export interface Turn {
  job: HeldJob;
  /** Call once the job has ended, however it did. */
  end: () => Promise<unknown>;
}

/** Companies take turns, one job each, so that one with many accounts holds up no other. */
export interface Turns {
  next: (running: readonly string[]) => Promise<Turn | undefined>;
  stop: () => Promise<void>;
}

export function localTurns(core: Core): Turns {
  const lastTurns = new Map<string, number>();
  const lastTurnOf = (companyId: string): number => lastTurns.get(companyId) ?? 0;
  let given = 0;
  return {
    async next(running) {
      const waiting = await waitingCompanies(core, running);
      for (const companyId of waiting.toSorted((a, b) => lastTurnOf(a) - lastTurnOf(b))) {
        const job = await claimJob(core, companyId, running);
        lastTurns.set(companyId, ++given);
        if (job) return { job, end: async () => undefined };
      }
      return undefined;
    },
    stop: async () => undefined,
  };
}
