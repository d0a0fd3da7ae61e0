import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Received {
  path: string;
  headers: Record<string, string>;
  body: string;
}

/** Takes webhooks on loopback. A path answers 204 until `answers` has something for it. */
export async function startReceiver() {
  const received: Received[] = [];
  const answers: Record<string, (response: ServerResponse) => unknown> = {};
  const server = createServer((request, response) => {
    const path = request.url!;
    const headers = request.headers as Record<string, string>;
    void text(request).then((body) => {
      received.push({ path, headers, body });
      return (answers[path] ?? (() => response.writeHead(204).end()))(response);
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    answers,
    at: (path: string) => received.filter((each) => each.path === path),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
