import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

/**
 * A plain HTTP site on loopback. It serves `files`, which a test may change, and a home page with
 * no protective headers; or else whatever `handle` answers. Scan it with `connection`.
 */
export async function startSite(handle?: RequestListener) {
  const files: Record<string, string> = { '/': '<!doctype html><title>Home</title><body>Hello' };
  const requests: { method?: string; path?: string; agent?: string }[] = [];
  const server = createServer((request, response) => {
    requests.push({
      method: request.method,
      path: request.url,
      agent: request.headers['user-agent'],
    });
    if (handle) return handle(request, response);
    const body = files[request.url ?? ''];
    const type = request.url === '/' ? 'text/html' : 'text/plain';
    response.writeHead(body === undefined ? 404 : 200, { 'content-type': type }).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}/`;
  async function close() {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  }
  const connection = { url, allowsPrivate: true, ports: [port], paceMs: 0 };
  return { url, port, close, files, requests, connection };
}
