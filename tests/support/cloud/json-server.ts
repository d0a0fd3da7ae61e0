import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Reply {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

export interface SeenRequest {
  method: string;
  url: URL;
  token: string;
  body: any;
}

export interface CloudOptions {
  /** By default any bearer token is accepted. */
  acceptsToken?: (token: string) => boolean;
  /** Lowers every page's size. The first page of each list is then empty. */
  pageSize?: number;
  /** Answers in the provider's place where it gives a reply. */
  intercept?: (request: SeenRequest) => Reply | undefined;
}

export const ok = (body: unknown): Reply => ({ status: 200, body });

/** One page of a list, and where the next starts. */
export function pageOf<Item>(all: Item[], cursor: string | null, pageSize?: number) {
  if (pageSize === undefined) return { items: all };
  if (cursor === null) return { items: [], next: 'from+0' };
  const from = Number(cursor.replace('from+', ''));
  const to = from + pageSize;
  return { items: all.slice(from, to), next: to < all.length ? `from+${to}` : undefined };
}

/** What the cloud stand-ins share. The options are fields of the result, and may be changed there. */
export async function serveJson<State extends object>(
  state: State & CloudOptions,
  expired: Reply,
  answer: (request: SeenRequest, state: State & CloudOptions) => Reply,
) {
  const requests: SeenRequest[] = [];
  const server = createServer((request, response) => {
    void text(request).then((sent) => {
      const seen = {
        method: request.method!,
        url: new URL(request.url!, 'http://127.0.0.1'),
        token: request.headers.authorization?.replace(/^Bearer /, '') ?? '',
        body: sent ? JSON.parse(sent) : undefined,
      };
      requests.push(seen);
      const { status, body, headers } =
        !seen.token || state.acceptsToken?.(seen.token) === false
          ? expired
          : (state.intercept?.(seen) ?? answer(seen, state));
      response.writeHead(status, { 'content-type': 'application/json', ...headers });
      response.end(JSON.stringify(body));
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  });
}
