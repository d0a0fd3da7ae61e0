import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { GOOGLE_ERRORS, type Reply } from './errors.ts';
import { healthyTenant, type Tenant } from './tenant.ts';

export interface SeenRequest {
  method: string;
  url: URL;
  token: string;
  /** The scope that Google asks for it, without its prefix. */
  scope: string | undefined;
}

export interface GwsOptions {
  tenant?: Tenant;
  /** Lowers every page's size. */
  pageSize?: number;
  /** By default any bearer token is accepted. */
  accepts?: (token: string) => boolean;
  withoutScopes?: string[];
  /** Answers in Google's place where it gives a reply. */
  intercept?: (request: SeenRequest) => Reply | undefined;
}

type Route = [path: RegExp, scope: string, answer: (query: URLSearchParams, id: string) => Reply];

function routesOf(tenant: Tenant, { pageSize = Infinity }: GwsOptions): Route[] {
  const ok = (body: object): Reply => ({ status: 200, body });
  const whole = (kind: string, key: string, items: object[] = []) =>
    ok({ kind, etag: '"1"', ...(items.length > 0 && { [key]: items }) });
  function page(query: URLSearchParams, key: string, all: object[], usual: number, most: number) {
    const asked = Number(query.get('maxResults') ?? query.get('pageSize') ?? usual);
    const from = Number(query.get('pageToken')?.replace('from+', '') ?? 0);
    if (asked > most || Number.isNaN(from)) return GOOGLE_ERRORS.invalid;
    const to = from + Math.min(asked, pageSize);
    return ok({
      ...(from < all.length && { [key]: all.slice(from, to) }),
      ...(to < all.length && { nextPageToken: `from+${to}` }),
    });
  }
  const ofUser = (id: string, reply: (user: object) => Reply) => {
    const user = tenant.users.find((each) => each.id === id);
    return user ? reply(user) : GOOGLE_ERRORS.notFound;
  };
  const directory = (path: string, scope: string, answer: Route[2]): Route => [
    new RegExp(`^/admin/directory/v1/${path}$`),
    `admin.directory.${scope}`,
    answer,
  ];

  return [
    directory('customers/my_customer', 'customer.readonly', () => ok(tenant.customer)),
    directory('customer/my_customer/domains', 'domain.readonly', () =>
      whole('admin#directory#domains', 'domains', tenant.domains),
    ),
    directory('customer/my_customer/orgunits', 'orgunit.readonly', (query) =>
      query.get('type') === 'allIncludingParent'
        ? whole('admin#directory#orgUnits', 'organizationUnits', tenant.units)
        : GOOGLE_ERRORS.invalid,
    ),
    directory('groups', 'group.readonly', (query) =>
      page(query, 'groups', tenant.groups, 200, 200),
    ),
    directory('users', 'user.readonly', (query) => {
      if (!query.has('customer')) return GOOGLE_ERRORS.invalid;
      const onlyAdmins = query.get('query') === 'isAdmin=true';
      const users = onlyAdmins ? tenant.users.filter(({ isAdmin }) => isAdmin) : tenant.users;
      return page(query, 'users', users, 100, 500);
    }),
    directory('users/([^/]+)', 'user.readonly', (_query, id) => ofUser(id, ok)),
    directory('users/([^/]+)/asps', 'user.security', (_query, id) =>
      ofUser(id, () => whole('admin#directory#aspList', 'items', tenant.asps[id])),
    ),
    directory('users/([^/]+)/tokens', 'user.security', (_query, id) =>
      ofUser(id, () => whole('admin#directory#tokenList', 'items', tenant.tokens[id])),
    ),
    [
      /^\/admin\/reports\/v1\/activity\/users\/all\/applications\/login$/,
      'admin.reports.audit.readonly',
      (query) => {
        const items = tenant.activities.filter(
          ({ id, events }) =>
            id.time >= (query.get('startTime') ?? '') &&
            events.some(({ name }: any) => name === (query.get('eventName') ?? name)),
        );
        return page(query, 'items', items, 1000, 1000);
      },
    ],
    [
      /^\/v1\/policies$/,
      'cloud-identity.policies.readonly',
      (query) => {
        const filter = query.get('filter') ?? "setting.type.matches('.')";
        const pattern = /^setting\.type\.matches\('(.+)'\)$/.exec(filter)?.[1];
        if (!pattern) return GOOGLE_ERRORS.invalid;
        const policies = tenant.policies.filter(({ setting }) => setting.type.match(pattern));
        return page(query, 'policies', policies, 50, 100);
      },
    ],
  ];
}

/** Google's Directory, Reports and Policy APIs on loopback. `tenant` may be changed between scans. */
export async function startGws(options: GwsOptions = {}) {
  const tenant = options.tenant ?? healthyTenant();
  const routes = routesOf(tenant, options);
  const requests: SeenRequest[] = [];

  function answer(method: string, url: URL, token: string): Reply {
    const [path, scope, reply] = routes.find(([each]) => each.test(url.pathname)) ?? [];
    const request = { method, url, token, scope };
    requests.push(request);
    if (!token || options.accepts?.(token) === false) return GOOGLE_ERRORS.expired;
    if (!path || !reply || method !== 'GET') return GOOGLE_ERRORS.notFound;
    if (options.withoutScopes?.includes(scope!)) return GOOGLE_ERRORS.noScope;
    const id = decodeURIComponent(path.exec(url.pathname)?.[1] ?? '');
    return options.intercept?.(request) ?? reply(url.searchParams, id);
  }

  const server = createServer((request, response) => {
    const token = request.headers.authorization?.replace(/^Bearer /, '') ?? '';
    const url = new URL(request.url!, 'http://127.0.0.1');
    const { status, body, headers } = answer(request.method!, url, token);
    response.writeHead(status, { 'content-type': 'application/json; charset=UTF-8', ...headers });
    response.end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    tenant,
    requests,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
