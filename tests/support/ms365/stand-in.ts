import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { answer, graphError, type Reply } from './routes.ts';
import { healthyTenant, type Json, type Tenant } from './tenant.ts';

const ORIGIN = 'https://graph.microsoft.com';
const BATCH_SIZE = 20;

export interface Ms365Options {
  tenant?: Tenant;
  pageSize?: number;
  /** By default any bearer token. */
  acceptsToken?: (token: string) => boolean;
  /** May answer a read in Graph's place, whether it came alone or in a batch. */
  intercept?: (path: string, usual: () => Reply) => Reply | undefined;
}

export interface Ms365StandIn extends Ms365Options {
  url: string;
  /** Change it, or any option, between scans. */
  tenant: Tenant;
  /** Each HTTP request, as its method and path. */
  requests: string[];
  /** The same for each read, in a batch or not. */
  reads: string[];
  close: () => Promise<void>;
}

/** Microsoft Graph v1.0 on loopback. Its paging links name Graph's own host, as real ones do. */
export async function startMs365(options: Ms365Options = {}): Promise<Ms365StandIn> {
  function read(method: string, target: string): Reply {
    const path = decodeURIComponent(target);
    standIn.reads.push(`${method} ${path}`);
    if (method !== 'GET') return graphError(405, 'Request_BadRequest');
    const usual = () =>
      answer(standIn.tenant, new URL(`${ORIGIN}/v1.0${target}`), standIn.pageSize);
    return standIn.intercept?.(path, usual) ?? usual();
  }

  async function serve(request: IncomingMessage): Promise<Reply> {
    const { method = '', url = '', headers } = request;
    standIn.requests.push(`${method} ${url}`);
    const [, token] = /^Bearer (.+)/.exec(headers.authorization ?? '') ?? [];
    if (!token || standIn.acceptsToken?.(token) === false) {
      return graphError(
        401,
        'InvalidAuthenticationToken',
        'Lifetime validation failed, the token is expired.',
      );
    }
    if (!url.startsWith('/v1.0/')) return graphError(404, 'ResourceNotFound', 'Invalid version.');
    if (url !== '/v1.0/$batch') {
      const reply = read(method, url.slice('/v1.0'.length));
      if (headers.prefer === 'include-unknown-enum-members') return reply;
      // Values that joined an evolvable enum after its sentinel are given only on request.
      return JSON.parse(
        JSON.stringify(reply).replaceAll('"riskRemediation"', '"unknownFutureValue"'),
      );
    }
    const { requests } = (await json(request)) as { requests: Json[] };
    if (
      requests.length > BATCH_SIZE ||
      new Set(requests.map(({ id }) => id)).size < requests.length
    ) {
      return graphError(400, 'BadRequest', 'Invalid batch payload format.');
    }
    const responses = requests.map(({ id, ...part }) => ({ id, ...read(part.method, part.url) }));
    // Graph promises no order.
    return { status: 200, body: { responses: responses.toReversed() } };
  }

  const server = createServer((request, response) => {
    serve(request).then(
      ({ status, body, headers }) =>
        response
          .writeHead(status, { 'content-type': 'application/json', ...headers })
          .end(JSON.stringify(body)),
      () => response.destroy(),
    );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const standIn: Ms365StandIn = {
    ...options,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    tenant: options.tenant ?? healthyTenant(),
    requests: [],
    reads: [],
    close: async () => {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
  return standIn;
}
