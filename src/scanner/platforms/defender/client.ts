import { z } from 'zod';
import { parseReply } from '../../engine/parse.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import { ReadError } from '../../engine/read.ts';
import { TokenApi, type TokenConnection } from '../../engine/token-api.ts';
import { type Call, DEFENDER, DEFENDER_ORIGIN, freshTokenRefused, NOT_FOUND } from './failures.ts';

const MOST_PAGES = 1000;

interface ListOptions {
  /** Where it is not the call's own. */
  path?: string;
  filter?: string;
  /** The most that this call allows. */
  top?: number;
}

export function isNotFound(error: unknown): boolean {
  return error instanceof ReadError && error.code === NOT_FOUND;
}

/** An OData test of one field. */
export function equals(field: string, value: string): string {
  return `${field} eq '${value.replaceAll("'", "''")}'`;
}

/** One scan's calls to the Defender for Endpoint API. */
export class DefenderClient {
  readonly now: number;
  readonly #api: TokenApi;
  #hasFreshToken = false;

  constructor(connection: TokenConnection, { now, signal }: ScanOptions) {
    this.now = now;
    const token: TokenConnection['token'] = async (refused) => {
      const given = await connection.token(refused).catch((error: unknown) => {
        this.#hasFreshToken = false;
        throw error;
      });
      if (refused !== undefined) this.#hasFreshToken = given !== refused;
      return given;
    };
    this.#api = new TokenApi(DEFENDER, { ...connection, token }, signal);
  }

  async get<Value>(call: Call, path: string, schema: z.ZodType<Value>): Promise<Value> {
    return parseReply(schema, await this.#send(call, `${DEFENDER_ORIGIN}${call}${path}`));
  }

  /** Follows Defender's links, and without one goes on for as long as pages come back full. */
  async list<Item>(
    call: Call,
    item: z.ZodType<Item>,
    { path = call, filter, top = 10_000 }: ListOptions = {},
  ): Promise<Item[]> {
    const page = z.object({ value: z.array(item), '@odata.nextLink': z.string().nullish() });
    const query = `$top=${top}${filter ? `&$filter=${encodeURIComponent(filter)}` : ''}`;
    const first = `${DEFENDER_ORIGIN}${path}?${query}`;
    const seen = new Set<string>();
    let items: Item[] = [];
    for (let link: string | null | undefined; seen.size < MOST_PAGES;) {
      const url = link ?? (items.length > 0 ? `${first}&$skip=${items.length}` : first);
      // Defender answers 404 for a tenant with no recent devices.
      const mayBeNothing = !link && (path === '/api/machines' || items.length > 0);
      const reply = await this.#send(call, url).catch((error: unknown) => {
        if (mayBeNothing && isNotFound(error)) return { value: [] };
        throw error;
      });
      const { value, '@odata.nextLink': next } = parseReply(page, reply);
      items = items.concat(value);
      if (!next && value.length < top) return items;
      const mark = next || JSON.stringify([value[0], value.at(-1)]);
      if (seen.has(mark)) break;
      seen.add(mark);
      link = next || undefined;
    }
    throw new Error('its pages never end.');
  }

  close(): void {
    this.#api.close();
  }

  async #send(call: Call, url: string): Promise<unknown> {
    try {
      return await this.#api.json({ url, permission: call, lane: call });
    } catch (error) {
      const isRefused = error instanceof ReadError && error.gap.cause === 'expired';
      throw isRefused && this.#hasFreshToken ? new ReadError(freshTokenRefused(call)) : error;
    }
  }
}
