import { z } from 'zod';
import { everyPage } from '../../engine/pages.ts';
import { parseReply } from '../../engine/parse.ts';
import { TokenApi, type TokenConnection } from '../../engine/token-api.ts';
import { encodePath } from '../cloud/paths.ts';
import { notOnTheList } from '../cloud/replies.ts';
import { type Call, CALLS, isCall, ORIGIN } from './calls.ts';
import { DIALECT } from './failures.ts';

const pageSchema = z.object({ value: z.array(z.unknown()), nextLink: z.string().nullish() });

function urlOf(call: Call, path: string): URL {
  const info = CALLS[call];
  const filter = 'filter' in info ? `&$filter=${encodeURIComponent(info.filter ?? '')}` : '';
  return new URL(`${encodePath(path)}?api-version=${info.version}${filter}`, ORIGIN);
}

function isSamePath(a: URL, b: URL): boolean {
  const [one, other] = [a, b].map(({ pathname }) => pathname.toLowerCase().replace(/\/$/, ''));
  return one === other;
}

/** Sends the calls in the table to Resource Manager, and no others. */
export class ArmClient {
  readonly #api: TokenApi;

  constructor(connection: TokenConnection, signal?: AbortSignal) {
    this.#api = new TokenApi(DIALECT, connection, signal);
  }

  async get<T>(call: Call, path: string, schema: z.ZodType<T>): Promise<T> {
    return parseReply(schema, await this.#send(call, urlOf(call, path)));
  }

  async list<T>(call: Call, path: string, item: z.ZodType<T>): Promise<T[]> {
    const first = urlOf(call, path);
    return everyPage(CALLS[call].action, async (link) => {
      const url = link === undefined ? first : URL.parse(link);
      if (!url || !isSamePath(url, first)) throw notOnTheList(CALLS[call].action);
      const { value, nextLink } = parseReply(pageSchema, await this.#send(call, url));
      return { items: parseReply(z.array(item), value), next: nextLink };
    });
  }

  close(): void {
    this.#api.close();
  }

  async #send(call: Call, url: URL): Promise<unknown> {
    const { action, service } = CALLS[call];
    if (!isCall(call, url)) throw notOnTheList(action);
    return this.#api.json({ url: url.href, permission: action, lane: service });
  }
}
