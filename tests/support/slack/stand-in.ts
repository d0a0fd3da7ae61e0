import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { healthyWorkspace, type Json, type Workspace } from './workspace.ts';

export interface Reply {
  status?: number;
  body: unknown;
  headers?: Record<string, string>;
}

export interface SlackOptions {
  workspace?: Workspace;
  pageSize?: number;
  /** By default any bearer token. */
  acceptsToken?: (token: string) => boolean;
  /** May answer in Slack's place. `call` is the method and its query. */
  intercept?: (call: string, usual: () => Reply) => Reply | undefined;
}

export interface SlackStandIn extends SlackOptions {
  url: string;
  /** Change it, or any option, between scans. */
  workspace: Workspace;
  /** Each request, as its HTTP method and path. */
  requests: string[];
  close: () => Promise<void>;
}

const SCOPES: Record<string, string> = {
  'team.info': 'team:read',
  'users.list': 'users:read',
  'users.info': 'users:read',
  'team.accessLogs': 'admin',
  'team.integrationLogs': 'admin',
};

export const slackError = (error: string, more: Json = {}): Reply => ({
  body: { ok: false, error, ...more },
});

function answer(
  workspace: Workspace,
  method: string,
  query: URLSearchParams,
  most = Infinity,
): Reply {
  const { team, members, scopes } = workspace;
  const caller = members.find(({ id }) => id === workspace.caller);
  const ok = (fields: Json): Reply => ({ body: { ok: true, ...fields } });
  const shown = (user: Json): Json => ({
    ...user,
    profile: {
      ...user.profile,
      email: (scopes.includes('users:read.email') && user.profile?.email) || undefined,
    },
    ...(!caller?.is_admin && user !== caller && { has_2fa: undefined, two_factor_type: undefined }),
  });
  const byCursor = (key: string, items: Json[]): Reply => {
    const start = Number(atob(query.get('cursor') ?? '').replace('next:', ''));
    const end = start + Math.min(Number(query.get('limit')), most);
    const cursor = end < items.length ? btoa(`next:${end}`) : '';
    return ok({ [key]: items.slice(start, end), response_metadata: { next_cursor: cursor } });
  };
  const byNumber = (key: string, items: Json[]): Reply => {
    const [page, asked] = [Number(query.get('page') ?? 1), Number(query.get('count') ?? 100)];
    if (page > 100 || asked > 1000) return slackError('over_pagination_limit');
    const count = Math.min(asked, most);
    const paging = { count, total: items.length, page, pages: Math.ceil(items.length / count) };
    return ok({ [key]: items.slice((page - 1) * count, page * count), paging });
  };

  const needed = SCOPES[method];
  if (needed && !scopes.includes(needed))
    return slackError('missing_scope', { needed, provided: scopes.join() });
  switch (method) {
    case 'auth.test':
      return ok({
        team: team.name,
        team_id: team.id,
        user: caller?.name,
        user_id: workspace.caller,
      });
    case 'team.info':
      return ok({ team });
    case 'users.list':
      return query.has('limit')
        ? byCursor('members', members.map(shown))
        : slackError('limit_required');
    case 'users.info': {
      const user = members.find(({ id }) => id === query.get('user'));
      return user ? ok({ user: shown(user) }) : slackError('user_not_found');
    }
    case 'team.accessLogs':
      if (!workspace.isPaid) return slackError('paid_only');
      return (query.has('limit') ? byCursor : byNumber)('logins', workspace.logins);
    case 'team.integrationLogs':
      return byNumber(
        'logs',
        workspace.logs.filter((log) =>
          ['app_id', 'service_id'].every(
            (key) => !query.has(key) || query.get(key) === `${log[key]}`,
          ),
        ),
      );
    default:
      return slackError('unknown_method');
  }
}

/** Slack's Web API on loopback. */
export async function startSlack(options: SlackOptions = {}): Promise<SlackStandIn> {
  function serve({ method, url = '', headers }: IncomingMessage): Reply {
    standIn.requests.push(`${method} ${url}`);
    const [, token] = /^Bearer (.+)/.exec(headers.authorization ?? '') ?? [];
    if (!token) return slackError('not_authed');
    if (standIn.acceptsToken?.(token) === false) return slackError('token_expired');
    const call = url.replace('/api/', '');
    const [name = '', query] = call.split('?');
    const usual = () =>
      answer(standIn.workspace, name, new URLSearchParams(query), standIn.pageSize);
    return standIn.intercept?.(call, usual) ?? usual();
  }

  const server = createServer((request, response) => {
    const { status = 200, body, headers } = serve(request);
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const standIn: SlackStandIn = {
    ...options,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    workspace: options.workspace ?? healthyWorkspace(),
    requests: [],
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return standIn;
}
