import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../shared/domain/time.ts';
import { unlessAborted } from './abort.ts';
import { Lane } from './lane.ts';
import { ReadError } from './read.ts';

/** How long to keep trying. */
export interface Patience {
  /** For one attempt, to the end of its reply. */
  timeoutMs: number;
  /** Before the first retry; it doubles each time, up to 20 times this. */
  backoffMs: number;
  /** An operation that has only failed for this long is left alone for as long again. */
  giveUpMs: number;
}

const USUAL_PATIENCE: Patience = { timeoutMs: 30_000, backoffMs: 100, giveUpMs: 10_000 };
const BACKOFFS_IN_A_MINUTE = MINUTE / USUAL_PATIENCE.backoffMs;
const ATTEMPTS = { throttled: 9, transient: 3, stalled: 2, never: 1 };
/** More than one request's attempts, so that a single bad asset cannot stop an operation. */
const FAILURES_TO_GIVE_UP = 12;

export interface Failure {
  error: ReadError;
  retry: keyof typeof ATTEMPTS;
  retryAfterMs?: number;
  /** A quota for the whole minute is used up. It counts only where the provider names no wait. */
  isMinuteSpent?: boolean;
}

interface ProviderRequest<T> {
  /** Requests that share the provider's limit, such as one service in one region. */
  lane: string;
  operation: string;
  send: (signal: AbortSignal) => Promise<T>;
  /** Says what an error from `send` means. A time-out arrives as a StalledError. */
  explain: (error: unknown) => Failure;
}

function leastWait({ retryAfterMs, isMinuteSpent }: Failure, { backoffMs }: Patience): number {
  return retryAfterMs ?? (isMinuteSpent ? BACKOFFS_IN_A_MINUTE * backoffMs : 0);
}

/** How long to wait after a failed attempt. Undefined once trying again is of no use. */
export function retryDelay(
  failure: Failure,
  attempt: number,
  patience: Patience = USUAL_PATIENCE,
): number | undefined {
  if (attempt >= ATTEMPTS[failure.retry]) return undefined;
  const backoff = patience.backoffMs * Math.min(2 ** (attempt - 1), 20);
  return Math.max(leastWait(failure, patience), backoff * (0.5 + Math.random() / 2));
}

export class StalledError extends Error {}

interface Streak {
  since: number;
  failures: number;
  givenUp?: { until: number; error: ReadError };
}

/** Sends one scan's requests within the provider's limits, with time-outs and retries. */
export class Requester {
  readonly #lanes = new Map<string, Lane>();
  readonly #streaks = new Map<string, Streak>();
  readonly #closing = new AbortController();
  readonly #patience: Patience;
  readonly signal: AbortSignal;

  constructor(signal?: AbortSignal, patience = USUAL_PATIENCE) {
    this.signal = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    this.#patience = patience;
    setMaxListeners(0, this.signal);
  }

  /** Rejects with a ReadError once trying again is of no use. */
  async send<T>(request: ProviderRequest<T>): Promise<T> {
    const lane = this.#lanes.get(request.lane) ?? new Lane();
    this.#lanes.set(request.lane, lane);
    for (let attempt = 1; ; attempt += 1) {
      const outcome = await lane.run(() => this.#attempt(request, lane));
      if ('reply' in outcome) return outcome.reply;
      const wait = retryDelay(outcome, attempt, this.#patience);
      if (wait === undefined) throw outcome.error;
      await sleep(wait, undefined, { signal: this.signal });
    }
  }

  /** Ends whatever is still running or waiting. */
  close(): void {
    this.#closing.abort();
    for (const lane of this.#lanes.values()) lane.release();
  }

  async #attempt<T>(request: ProviderRequest<T>, lane: Lane): Promise<{ reply: T } | Failure> {
    this.signal.throwIfAborted();
    const key = `${request.lane} ${request.operation}`;
    const givenUp = this.#streaks.get(key)?.givenUp;
    if (givenUp && performance.now() < givenUp.until)
      return { error: givenUp.error, retry: 'never' };
    try {
      const reply = await this.#withinTime(request);
      this.#streaks.delete(key);
      lane.succeeded();
      return { reply };
    } catch (error) {
      this.signal.throwIfAborted();
      const failure = request.explain(error);
      if (failure.retry === 'never') {
        // A refusal or a "not found" is an answer: the provider is keeping up.
        this.#streaks.delete(key);
        lane.succeeded();
      } else {
        if (failure.retry === 'throttled') lane.throttled();
        this.#noteFailure(key, failure, lane);
      }
      return failure;
    }
  }

  async #withinTime<T>(request: ProviderRequest<T>): Promise<T> {
    const attempt = new AbortController();
    const cancel = (): void => attempt.abort(this.signal.reason);
    const timer = setTimeout(() => attempt.abort(new StalledError()), this.#patience.timeoutMs);
    this.signal.addEventListener('abort', cancel);
    try {
      return await unlessAborted(request.send(attempt.signal), attempt.signal);
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener('abort', cancel);
    }
  }

  #noteFailure(key: string, failure: Failure, lane: Lane): void {
    const now = performance.now();
    const streak = this.#streaks.get(key) ?? { since: now, failures: 0 };
    this.#streaks.set(key, streak);
    streak.failures += 1;
    const { giveUpMs } = this.#patience;
    if (
      streak.failures >= FAILURES_TO_GIVE_UP &&
      now - streak.since >= giveUpMs + leastWait(failure, this.#patience)
    ) {
      streak.givenUp = { until: now + giveUpMs, error: failure.error };
      lane.release();
    }
  }
}
