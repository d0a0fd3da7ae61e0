import { z } from 'zod';
import { everyPage } from '../../../engine/pages.ts';
import { parseReply } from '../../../engine/parse.ts';
import { TokenApi } from '../../../engine/token-api.ts';
import type { Ms365Connection } from '../connection.ts';
import { BASE_URL, Batcher } from './batcher.ts';
import type { Call } from './calls.ts';
import { GRAPH } from './failures.ts';

/** Without it, newer values such as the control `riskRemediation` come as `unknownFutureValue`. */
const ALL_VALUES = { prefer: 'include-unknown-enum-members' };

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
    return this.#api.json({ url, permission: call, lane: call, headers: ALL_VALUES });
  }

  #batcher(call: Call): Batcher {
    const batcher =
      this.#batchers.get(call) ?? new Batcher(this.#api, call, this.connection.patience);
    this.#batchers.set(call, batcher);
    return batcher;
  }

  #pages<Item>(call: Call, first: unknown, schema: z.ZodType<Item>): Promise<Item[]> {
    return everyPage(call, async (link) => {
      const reply = link === undefined ? first : await this.#fetch(call, link);
      const { value, '@odata.nextLink': next } = parseReply(page, reply);
      return { items: value.map((item) => parseReply(schema, item)), next };
    });
  }
}
