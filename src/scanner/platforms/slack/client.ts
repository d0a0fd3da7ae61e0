import { z } from 'zod';
import { sortedSet } from '../../engine/order.ts';
import { eachPage } from '../../engine/pages.ts';
import { parseReply } from '../../engine/parse.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import { TokenApi } from '../../engine/token-api.ts';
import type { SlackConnection } from './connection.ts';
import type { Team } from './facts.ts';
import { type Method, SLACK, SLACK_ORIGIN } from './failures.ts';

type Query = Record<string, string>;

const paged = z.object({
  response_metadata: z.object({ next_cursor: z.string().nullish() }).nullish(),
  paging: z.object({ page: z.number(), pages: z.number() }).nullish(),
});
const teamInfo = z.object({
  team: z.object({
    email_domain: z.string().nullish(),
    sso_provider: z.object({ type: z.string().nullish(), name: z.string().nullish() }).nullish(),
  }),
});

/** Slack pages some methods by cursor and others by number. */
function nextPage(reply: unknown): Query | undefined {
  const { response_metadata: metadata, paging } = parseReply(paged, reply);
  if (metadata?.next_cursor) return { cursor: metadata.next_cursor };
  return paging && paging.page < paging.pages ? { page: `${paging.page + 1}` } : undefined;
}

/** One scan's calls to Slack's Web API. */
export class SlackClient {
  readonly connection: SlackConnection;
  readonly now: number;
  readonly #api: TokenApi;
  #team: Promise<Team> | undefined;

  constructor(connection: SlackConnection, { now, signal }: ScanOptions) {
    this.now = now;
    this.connection = connection;
    this.#api = new TokenApi(SLACK, connection, signal);
  }

  async get<Value>(method: Method, query: Query, schema: z.ZodType<Value>): Promise<Value> {
    return parseReply(schema, await this.#call(method, query));
  }

  pages<Page>(method: Method, query: Query, schema: z.ZodType<Page>): AsyncGenerator<Page> {
    return eachPage(method, async (more) => {
      const reply = await this.#call(method, {
        ...query,
        ...Object.fromEntries(new URLSearchParams(more)),
      });
      return {
        items: parseReply(schema, reply),
        next: new URLSearchParams(nextPage(reply)).toString(),
      };
    });
  }

  /** Read once, and only if something asks. */
  team(): Promise<Team> {
    this.#team ??= this.get('team.info', {}, teamInfo).then(({ team }) => ({
      emailDomains: sortedSet(team.email_domain?.toLowerCase().match(/[^\s,]+/g) ?? []),
      hasSso: Boolean(team.sso_provider?.type || team.sso_provider?.name),
    }));
    return this.#team;
  }

  close(): void {
    this.#api.close();
  }

  #call(method: Method, query: Query): Promise<unknown> {
    const url = new URL(`/api/${method}`, SLACK_ORIGIN);
    url.search = new URLSearchParams(query).toString();
    return this.#api.json({ url: url.href, permission: method, lane: method });
  }
}
