import { z } from 'zod';
import { everyPage } from '../../engine/pages.ts';
import { parseReply } from '../../engine/parse.ts';
import { notUnderstood, ReadError } from '../../engine/read.ts';
import { type ApiDialect, TokenApi } from '../../engine/token-api.ts';
import { encodePath, fitsPattern } from '../cloud/paths.ts';
import { notOnTheList } from '../cloud/replies.ts';
import { type Call, type CallInfo, CALLS } from './calls.ts';
import type { GcpConnection } from './connection.ts';
import { explainFailure, type Projects } from './failures.ts';

type Query = Partial<Record<'project' | 'pageToken', string>>;

const ABOUT_THE_PAGE = /^(kind|id|etag|selfLink|nextPageToken|totalSize|warnings?|unreachables?)$/;

const warning = z.object({ code: z.string().optional() });
const pageSchema = z.looseObject({
  nextPageToken: z.string().optional(),
  unreachable: z.array(z.string()).default([]),
  unreachables: z.array(z.string()).default([]),
  warning: warning.optional(),
  warnings: z.array(warning).default([]),
});
/** Compute's lists over all zones or regions are a map from each to its own list. */
const scopesSchema = z.record(z.string(), z.looseObject({ warning: warning.optional() }));

function itemsOf(call: Call, page: z.output<typeof pageSchema>): unknown {
  const { items: key = '', path }: CallInfo = CALLS[call];
  // Google leaves an empty list out, so only other fields betray a reply of the wrong kind.
  if (!(key in page) && Object.keys(page).some((field) => !ABOUT_THE_PAGE.test(field))) {
    throw notUnderstood(call, `it has no ${key}.`);
  }
  const [, aggregated] = path.split('/aggregated/');
  const scopes = aggregated ? Object.values(parseReply(scopesSchema, page[key] ?? {})) : [];
  const warnings = [page.warning, ...page.warnings, ...scopes.map((scope) => scope.warning)];
  if (
    page.unreachable.length + page.unreachables.length > 0 ||
    warnings.some((each) => /UNREACHABLE|PARTIAL|MAX_RESULTS/.test(each?.code ?? ''))
  ) {
    const message = `Google could not reach every location for ${call}.`;
    throw new ReadError({
      cause: 'unreachable',
      permission: call,
      message,
      cure: 'Scan again later.',
    });
  }
  return aggregated ? scopes.flatMap((scope) => scope[aggregated] ?? []) : (page[key] ?? []);
}

/** Sends the calls in the table to Google Cloud, and no others. */
export class GoogleCloud {
  readonly #api: TokenApi;
  readonly #projects: Projects;

  constructor(connection: GcpConnection, signal?: AbortSignal) {
    this.#projects = { scanned: [], callers: /^\d+(?=-)/.exec(connection.clientId ?? '')?.[0] };
    const dialect: ApiDialect = {
      name: 'Google',
      origins: Object.values(CALLS).map(({ base }) => new URL(base).origin),
      explain: (reply, { permission }) => explainFailure(reply, permission as Call, this.#projects),
    };
    this.#api = new TokenApi(dialect, connection, signal);
  }

  /** From here on, an API that is off in this project can be told from one that is off in another. */
  scanning(id: string, number: string): void {
    this.#projects.scanned = [id, number];
  }

  async get<T>(call: Call, name: string, schema: z.ZodType<T>, more: Query = {}): Promise<T> {
    const { base, path, verb = '', query, body, service }: CallInfo = CALLS[call];
    const search = new URLSearchParams({ ...more, ...query }).toString();
    const url = new URL(`${base}/${encodePath(name)}${verb}?${search}`);
    if (!fitsPattern(`${new URL(base).pathname}/${path}${verb}`, url.pathname)) {
      throw notOnTheList(call);
    }
    const reply = await this.#api.json({ url: url.href, permission: call, lane: service, body });
    return parseReply(schema, reply);
  }

  list<T>(call: Call, name: string, item: z.ZodType<T>, more: Query = {}): Promise<T[]> {
    return everyPage(call, async (pageToken) => {
      const page = await this.get(
        call,
        name,
        pageSchema,
        pageToken ? { ...more, pageToken } : more,
      );
      return { items: parseReply(z.array(item), itemsOf(call, page)), next: page.nextPageToken };
    });
  }

  close(): void {
    this.#api.close();
  }
}
