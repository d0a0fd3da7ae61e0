import type { Core } from './services.ts';

export interface Chore {
  request: () => void;
  settled: () => Promise<void>;
}

/** Runs `work` one at a time, and once more if it was asked for meanwhile. A failure is logged. */
export function createChore(
  { log }: Pick<Core, 'log'>,
  stopped: AbortSignal,
  failure: string,
  work: () => Promise<void>,
): Chore {
  let last = Promise.resolve();
  let isWaiting = false;
  return {
    request() {
      if (stopped.aborted || isWaiting) return;
      isWaiting = true;
      last = last
        .then(() => {
          isWaiting = false;
          return work();
        })
        .catch((error: unknown) => log.error({ err: error }, failure));
    },
    settled: () => last,
  };
}
