import { z } from 'zod';
import { parseReply } from '../../../engine/parse.ts';
import { gapOf, ReadError } from '../../../engine/read.ts';
import { TokenApi } from '../../../engine/token-api.ts';
import type { Ms365Connection } from '../connection.ts';
import { BASE_URL, Batcher } from './batcher.ts';
import type { Call } from './calls.ts';
import { GRAPH } from './failures.ts';

const MOST_PAGES = 10_000;

const page = z.object({ value: z.array(z.unknown()), '@odata.nextLink': z.string().nullish() });

/** One scan's reads of Microsoft Graph. */
export class Graph {
  readonly connection: Ms365Connection;
  readonly #api: TokenApi;
  readonly #batchers = new Map<Call, Batcher>();
  readonly #emergencyAccounts: Set<string>;

  constructor(connection: Ms365Connection, signal?: AbortSignal) {
    this.connection = connection;
    this.#api = new TokenApi(GRAPH, connection, signal);
    this.#emergencyAccounts = new Set(
      connection.emergencyAccounts?.map((name) => name.trim().toLowerCase()),
    );
  }

  isEmergencyAccount(...names: (string | null | undefined)[]): boolean {
    return names.some((name) => name && this.#emergencyAccounts.has(name.toLowerCase()));
  }

  async get<Value>(call: Call, path: string, schema: z.ZodType<Value>): Promise<Value> {
    return parseReply(schema, await this.#fetch(call, BASE_URL + path));
  }

  async list<Item>(call: Call, path: string, schema: z.ZodType<Item>): Promise<Item[]> {
    return this.#pages(call, await this.#fetch(call, BASE_URL + path), schema);
  }

  /** As `get`, sharing a request with others of the same call. */
  async batchGet<Value>(call: Call, path: string, schema: z.ZodType<Value>): Promise<Value> {
    return parseReply(schema, await this.#batcher(call).get(path));
  }

  /** As `list`, with the first page sharing a request with others of the same call. */
  async batchList<Item>(call: Call, path: string, schema: z.ZodType<Item>): Promise<Item[]> {
    return this.#pages(call, await this.#batcher(call).get(path), schema);
  }

  close(): void {
    this.#api.close();
  }

  #fetch(call: Call, url: string): Promise<unknown> {
    return this.#api.json({ url, permission: call, lane: call });
  }

  #batcher(call: Call): Batcher {
    const batcher =
      this.#batchers.get(call) ?? new Batcher(this.#api, call, this.connection.patience);
    this.#batchers.set(call, batcher);
    return batcher;
  }

  async #pages<Item>(call: Call, first: unknown, schema: z.ZodType<Item>): Promise<Item[]> {
    const items: Item[] = [];
    const followed = new Set<string>();
    for (let reply = first; ;) {
      const { value, '@odata.nextLink': next } = parseReply(page, reply);
      for (const item of value) items.push(parseReply(schema, item));
      if (!next) return items;
      if (followed.has(next) || followed.size >= MOST_PAGES) {
        throw new ReadError(gapOf('its pages never end.', call));
      }
      followed.add(next);
      reply = await this.#fetch(call, next).catch((error: unknown) => {
        // Without its code: a later page that is not found does not mean that the list is.
        throw new ReadError(gapOf(error, call));
      });
    }
  }
}
