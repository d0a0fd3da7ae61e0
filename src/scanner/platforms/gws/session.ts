import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { isLoopback } from '../../../shared/domain/server-address.ts';
import { everyPage } from '../../engine/pages.ts';
import { parseReply } from '../../engine/parse.ts';
import { notUnderstood } from '../../engine/read.ts';
import { type ApiDialect, TokenApi } from '../../engine/token-api.ts';
import { type Call, CALLS } from './calls.ts';
import type { GwsConnection } from './connection.ts';
import { explainGoogleError } from '../google/errors.ts';

const POLICIES = 'cloudidentity.policies.list';
const SUPER_ADMIN = 'a super admin of the Google Workspace account';
const POLICY_READER = `${SUPER_ADMIN}. If you are one, ask Google’s support why it refuses the Policy API`;
const POLICY_PAUSE_MS = 1000;
const PAGE_FIELDS = ['kind', 'etag', 'nextPageToken', 'trigger_event'];

const pageSchema = z.looseObject({ nextPageToken: z.string().optional() });

interface Request {
  call: Call;
  path: string;
  query?: Record<string, string>;
}

/** One scan's reads of Google's APIs. */
export class GwsSession {
  readonly now: number;
  readonly clientId: string | undefined;
  readonly #api: TokenApi;
  readonly #policyPauseMs: number;

  constructor(connection: GwsConnection, now: number, signal?: AbortSignal) {
    const api = URL.parse(connection.apiUrl ?? '');
    const dialect: ApiDialect = {
      name: 'Google',
      origins: Object.values(CALLS).map(({ base }) => new URL(base).origin),
      explain: (reply, { permission }) =>
        explainGoogleError(reply, {
          ...CALLS[permission as Call],
          permission,
          role: permission === POLICIES ? POLICY_READER : SUPER_ADMIN,
          pauseMs: this.#pauseOf(permission as Call),
        }),
    };
    this.now = now;
    this.clientId = connection.clientId;
    this.#api = new TokenApi(dialect, connection, signal);
    this.#policyPauseMs =
      connection.policyPauseMs ?? (api && isLoopback(api) ? 0 : POLICY_PAUSE_MS);
  }

  async get<T>({ call, path, query }: Request, schema: z.ZodType<T>): Promise<T> {
    const { base, service } = CALLS[call];
    const url = `${base}${path}?${new URLSearchParams(query).toString()}`;
    return parseReply(schema, await this.#api.json({ url, permission: call, lane: service }));
  }

  /** The items under `key`, from every page. */
  list<T>(request: Request, key: string, item: z.ZodType<T>): Promise<T[]> {
    const { call, query } = request;
    return everyPage(call, async (pageToken) => {
      const pause = pageToken ? this.#pauseOf(call) : 0;
      if (pause > 0) await sleep(pause, undefined, { signal: this.#api.signal });
      const page = await this.get(
        pageToken ? { ...request, query: { ...query, pageToken } } : request,
        pageSchema,
      );
      // Google leaves an empty list out, so only other fields betray a reply of the wrong kind.
      if (!(key in page) && Object.keys(page).some((field) => !PAGE_FIELDS.includes(field))) {
        throw notUnderstood(call, `it has no ${key}.`);
      }
      return { items: parseReply(z.array(item).default([]), page[key]), next: page.nextPageToken };
    });
  }

  close(): void {
    this.#api.close();
  }

  #pauseOf(call: Call): number {
    return call === POLICIES ? this.#policyPauseMs : 0;
  }
}
