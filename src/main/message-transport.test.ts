import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import Fastify, { type FastifyInstance } from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { answerRequests } from '../server/embedded/answer-requests.ts';
import { createMessageTransport } from './message-transport.ts';

const GET = { method: 'GET', headers: {} } as const;

/** Both ends of the protocol, joined by a channel that clones as a process boundary does. */
function connect(addRoutes: (app: FastifyInstance) => void) {
  const app = Fastify();
  addRoutes(app);
  const { port1, port2 } = new MessageChannel();
  onTestFinished(() => port1.close());
  const messages = createMessageTransport((message) => port1.postMessage(message));
  const answer = answerRequests(app, (message) => port2.postMessage(message));
  port1.onmessage = ({ data }) => messages.receive(data);
  port2.onmessage = ({ data }) => answer(data);
  return messages;
}

function endlessBody() {
  const body = Object.assign(new Readable(), { chunks: 0 });
  body._read = () => {
    body.chunks += 1;
    body.push(Buffer.alloc(64 * 1024));
  };
  return body;
}

test('carries the method, query, headers, body and status', async () => {
  const { transport } = connect((app) =>
    app.post('/echo', ({ query, body, headers }, reply) =>
      reply.code(201).header('x-out', headers['x-in']).send({ query, body }),
    ),
  );
  const response = await transport('/echo?a=1', {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-in': 'yes' },
    body: '{"name":"Zoë"}',
  });
  expect([response.status, response.headers.get('x-out')]).toEqual([201, 'yes']);
  expect(await response.json()).toEqual({ query: { a: '1' }, body: { name: 'Zoë' } });
});

test('keeps many large answers apart and whole', async () => {
  const text = (id: string) => `${id}é`.repeat(50_000);
  const { transport } = connect((app) =>
    app.get('/:id', ({ params }: any) => Readable.from([text(params.id), text(params.id)])),
  );
  const ids = Array.from({ length: 20 }, (_, index) => String(index));
  const bodies = await Promise.all(ids.map(async (id) => (await transport(`/${id}`, GET)).text()));
  expect(bodies.map((body, index) => body === text(ids[index]!).repeat(2))).not.toContain(false);
});

test('answers that have no body arrive', async () => {
  const { transport } = connect((app) => app.get('/', (_, reply) => reply.code(204).send()));
  expect(await transport('/', GET)).toMatchObject({ status: 204, body: null });
});

test('streams no faster than the reader reads, and stops when it leaves', async () => {
  const body = endlessBody();
  const { transport } = connect((app) => app.get('/', () => body));
  const reader = (await transport('/', GET)).body!.getReader();
  await reader.read();
  await sleep(50);
  expect(body.chunks).toBeLessThan(10);
  await reader.cancel();
  await vi.waitFor(() => expect(body.destroyed).toBe(true));
});

test('an abort reaches a handler that has not answered yet', async () => {
  const started = Promise.withResolvers<void>();
  const closed = Promise.withResolvers<void>();
  const { transport } = connect((app) =>
    app.get('/', (_, reply) => {
      reply.raw.on('close', closed.resolve);
      started.resolve();
    }),
  );
  const controller = new AbortController();
  const response = transport('/', { ...GET, signal: controller.signal });
  await started.promise;
  controller.abort();
  await expect(response).rejects.toMatchObject({ name: 'AbortError' });
  await closed.promise;
});

test('a body that breaks off is an error, not a short answer', async () => {
  const body = new Readable({ read() {} });
  body.push('half');
  const { transport } = connect((app) => app.get('/', () => body));
  const text = (await transport('/', GET)).text();
  body.destroy(new Error('broken'));
  await expect(text).rejects.toThrow();
});

test('closing fails a body that is being read, and any later request', async () => {
  const { transport, close } = connect((app) => app.get('/', endlessBody));
  const text = (await transport('/', GET)).text();
  close(new Error('gone'));
  await expect(text).rejects.toThrow('gone');
  await expect(transport('/', GET)).rejects.toThrow('gone');
});
