import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { connect, type AddressInfo, type Server } from 'node:net';

/** A reserved name, which only the proxy below knows. */
export const BEHIND_PROXY = 'provider.parapet.test';

export async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return (server.address() as AddressInfo).port;
}

/** A forward proxy that takes every request to loopback, at the port that was asked for. */
export async function startProxy() {
  const seen: { target: string; login: string | undefined }[] = [];
  const server = createServer((request, response) => {
    const { method, headers } = request;
    const { host, port, pathname, search } = new URL(request.url!);
    seen.push({ target: host, login: headers['proxy-authorization'] });
    const onward = forward({ host: '127.0.0.1', port, path: pathname + search, method, headers });
    onward.on('response', (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    request.pipe(onward.on('error', () => response.destroy()));
  });
  server.on('connect', ({ url, headers }, client) => {
    seen.push({ target: url!, login: headers['proxy-authorization'] });
    const onward = connect(Number(url!.split(':').at(-1)), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 Connection established\r\n\r\n');
      client.pipe(onward).pipe(client);
    });
    onward.on('error', () => client.destroy());
    client.on('error', () => onward.destroy());
  });
  const address = `127.0.0.1:${await listen(server)}`;
  return { address, seen, close: () => server.close().closeAllConnections() };
}
