import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { parseReply } from '../../../engine/parse.ts';
import { gapOf } from '../../../engine/read.ts';
import { type Failure, type Patience, retryDelay } from '../../../engine/requester.ts';
import { failure, type TokenApi } from '../../../engine/token-api.ts';
import type { Call } from './calls.ts';
import { GRAPH, GRAPH_ORIGIN } from './failures.ts';

export const BASE_URL = `${GRAPH_ORIGIN}/v1.0`;

const BATCH_SIZE = 20;
const BATCHES_AT_ONCE = 8;
/** After so many parts in a row have used up their attempts, the rest are not sent. */
const LOSSES_TO_GIVE_UP = 2 * BATCH_SIZE;

const batchReply = z.object({
  responses: z.array(
    z.object({
      id: z.string(),
      status: z.number(),
      headers: z.record(z.string(), z.coerce.string()).nullish(),
      body: z.unknown().optional(),
    }),
  ),
});

type PartReply = z.output<typeof batchReply>['responses'][number];

interface Part extends PromiseWithResolvers<unknown> {
  path: string;
  attempts: number;
}

/**
 * Gathers the requests of one call into JSON batches. Graph answers a batch with 200 and throttles
 * its parts one by one, so each is retried on its own, and a `Retry-After` holds back all of them.
 */
export class Batcher {
  readonly #api: TokenApi;
  readonly #call: Call;
  readonly #patience: Patience | undefined;
  #queue: Part[] = [];
  #isDraining = false;
  #losses = 0;
  #lastError: unknown;

  constructor(api: TokenApi, call: Call, patience: Patience | undefined) {
    this.#api = api;
    this.#call = call;
    this.#patience = patience;
  }

  get(path: string): Promise<unknown> {
    const part = { path, attempts: 0, ...Promise.withResolvers() };
    this.#queue.push(part);
    if (!this.#isDraining) void this.#drain();
    return part.promise;
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    try {
      await nextTurn();
      while (this.#queue.length > 0) {
        if (this.#losses >= LOSSES_TO_GIVE_UP) throw this.#lastError;
        const batches = Array.from({ length: BATCHES_AT_ONCE }, () =>
          this.#queue.splice(0, BATCH_SIZE),
        ).filter((parts) => parts.length > 0);
        const waits = await Promise.all(batches.map((parts) => this.#send(parts)));
        const wait = Math.max(0, ...waits.flat());
        await (wait > 0 ? sleep(wait, undefined, { signal: this.#api.signal }) : nextTurn());
      }
    } catch (error) {
      for (const part of this.#queue.splice(0)) part.reject(error);
    } finally {
      this.#isDraining = false;
    }
  }

  /** Gives how long each part that goes back in the queue must wait. */
  async #send(parts: Part[]): Promise<number[]> {
    try {
      const requests = parts.map(({ path }, id) => ({ id: `${id}`, method: 'GET', url: path }));
      const reply = await this.#api.json({
        url: `${BASE_URL}/$batch`,
        permission: this.#call,
        lane: this.#call,
        body: { requests },
      });
      const byId = new Map(parseReply(batchReply, reply).responses.map((one) => [one.id, one]));
      return parts.flatMap((part, id) => this.#settle(part, byId.get(`${id}`)) ?? []);
    } catch (error) {
      for (const part of parts) this.#lose(part, error);
      return [];
    }
  }

  #settle(part: Part, answer: PartReply | undefined): number | undefined {
    const request = { url: BASE_URL + part.path, permission: this.#call };
    if (!answer) {
      return this.#retry(part, failure('transient', gapOf('a part is missing.', this.#call)));
    }
    const reply = { ...answer, body: answer.body, headers: new Headers(answer.headers ?? {}) };
    if (GRAPH.refusesToken?.(reply)) {
      // Sent alone, it gets the token renewed.
      part.resolve(this.#api.json(request));
      return undefined;
    }
    const failed = this.#api.failureOf(reply, request);
    if (failed && failed.retry !== 'never') return this.#retry(part, failed);
    this.#losses = 0;
    if (failed) part.reject(failed.error);
    else part.resolve(reply.body);
    return undefined;
  }

  #retry(part: Part, failed: Failure): number | undefined {
    part.attempts += 1;
    const wait = retryDelay(failed, part.attempts, this.#patience);
    if (wait === undefined) this.#lose(part, failed.error);
    else this.#queue.unshift(part);
    return wait;
  }

  #lose(part: Part, error: unknown): void {
    part.reject(error);
    this.#losses += 1;
    this.#lastError = error;
  }
}
