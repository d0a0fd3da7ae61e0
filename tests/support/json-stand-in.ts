import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export type Json = Record<string, any>;

export interface Reply {
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Request {
  method: string;
  path: string;
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  token: string | undefined;
  body: Json;
}

/** May answer in the provider's place. */
export type Intercept = (
  request: Request,
  usual: () => Reply,
) => Reply | undefined | Promise<Reply | undefined>;

/** A JSON API on loopback, which records what it is asked. */
export async function startJsonApi(answer: (request: Request) => Reply) {
  const server = createServer((incoming, response) => {
    void text(incoming).then(async (sent) => {
      const { pathname: path, searchParams: query } = new URL(incoming.url!, api.url);
      const { method = '', headers } = incoming;
      const token = /^Bearer (.+)/.exec(headers.authorization ?? '')?.[1];
      const request = { method, path, query, headers, token, body: sent ? JSON.parse(sent) : {} };
      api.requests.push(request);
      const reply = (await api.intercept?.(request, () => answer(request))) ?? answer(request);
      response
        .writeHead(reply.status ?? 200, { 'content-type': 'application/json', ...reply.headers })
        .end(JSON.stringify(reply.body));
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const api = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [] as Request[],
    intercept: undefined as Intercept | undefined,
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return api;
}

export const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

export const NO_WAITING = { timeoutMs: 30_000, backoffMs: 0.05, giveUpMs: 60_000 };
