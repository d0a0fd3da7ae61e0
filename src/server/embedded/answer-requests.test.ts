import { once } from 'node:events';
import Fastify from 'fastify';
import { expect, test, vi } from 'vitest';
import { answerRequests } from './answer-requests.ts';

test('a request that is cancelled at once is hung up on, and the next is answered', async () => {
  const hungUp = vi.fn();
  const app = Fastify();
  app.get('/waits', (_request, reply) =>
    once(reply.raw, 'close')
      .catch(() => [])
      .then(hungUp),
  );
  app.get('/answers', async () => 'yes');
  await app.ready();
  const send = vi.fn();
  const answer = answerRequests(app, send);

  answer({ type: 'request', id: 1, method: 'GET', path: '/waits', headers: {} });
  answer({ type: 'cancel', id: 1 });
  answer({ type: 'request', id: 2, method: 'GET', path: '/answers', headers: {} });
  await vi.waitFor(() => expect(hungUp).toHaveBeenCalled());
  expect(send.mock.calls).toMatchObject([[{ type: 'head', id: 2, status: 200 }]]);
});
