export interface Loop {
  /** Runs the step within this long, or again that soon if it is running now. */
  runWithin: (milliseconds: number) => void;
  /** Abandons a step that is under way, and starts another. */
  restart: () => void;
  stop: () => void;
}

const PAUSE_AFTER_A_FAULT_MS = 60_000;

/** Repeats a step, which returns how long to pause: Infinity waits to be woken. */
export function startLoop(step: (signal: AbortSignal) => Promise<number>): Loop {
  let running: AbortController | undefined;
  let timer: NodeJS.Timeout | undefined;
  let dueAt = Infinity;
  let isStopped = false;

  async function run(): Promise<void> {
    const own = new AbortController();
    running = own;
    dueAt = Infinity;
    const pause = await step(own.signal).catch((error: unknown) => {
      if (!own.signal.aborted) console.error(error);
      return PAUSE_AFTER_A_FAULT_MS;
    });
    if (own.signal.aborted) return;
    running = undefined;
    runWithin(pause);
  }

  function runWithin(milliseconds: number): void {
    dueAt = Math.min(dueAt, performance.now() + milliseconds);
    clearTimeout(timer);
    if (running || isStopped || dueAt === Infinity) return;
    timer = setTimeout(() => void run(), Math.max(dueAt - performance.now(), 0));
  }

  function restart(): void {
    running?.abort();
    running = undefined;
    runWithin(0);
  }

  restart();
  return {
    runWithin,
    restart,
    stop() {
      isStopped = true;
      restart();
    },
  };
}
