import { createHash, randomBytes } from 'node:crypto';
import cookies from '@fastify/cookie';
import Fastify from 'fastify';
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { createCalls } from '../../../src/main/calls.ts';
import { answerMedia } from '../../../src/main/media.ts';
import { createMessageTransport } from '../../../src/main/message-transport.ts';
import type { Send } from '../../../src/main/send.ts';
import { AppError } from '../../../src/server/app-error.ts';
import { answerRequests } from '../../../src/server/embedded/answer-requests.ts';
import { addRoute } from '../../../src/server/http/add-route.ts';
import { sendError } from '../../../src/server/http/errors.ts';
import { handle } from '../../../src/server/http/handle.ts';
import { callRoute, type Transport } from '../../../src/shared/client.ts';
import { ROUTES } from '../../../src/shared/contract/routes.ts';

vi.mock('../../../src/shared/contract/routes.ts', () => {
  const open = { summary: '', access: 'public', input: z.object({}), output: z.any() };
  return {
    ROUTES: [
      {
        ...open,
        method: 'POST',
        path: '/api/up',
        kind: 'upload',
        mostMegabytes: 3,
        input: z.object({ name: z.string(), content: z.any() }),
      },
      {
        ...open,
        method: 'POST',
        path: '/api/say',
        kind: 'stream',
        output: z.array(z.object({ text: z.string() })),
      },
      {
        ...open,
        method: 'GET',
        path: '/api/video/:id',
        kind: 'file',
        isMedia: true,
        input: z.object({ id: z.string() }),
      },
      { ...open, method: 'GET', path: '/api/secret', kind: 'file' },
    ],
  };
});

const [up, say, video, secret] = ROUTES as any[];
const MEGABYTE = 2 ** 20;
const hashOf = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

describe.each(['messages', 'HTTP'])('over %s', (way) => {
  async function connect() {
    const heardFirst = Promise.withResolvers<void>();
    const app = Fastify({ forceCloseConnections: true });
    app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler);
    await app.register(cookies);
    app.setErrorHandler(sendError);
    app.addContentTypeParser('application/octet-stream', (_request, _body, done) => done(null));
    const file = async () => ({
      fileName: 'a.mp4',
      contentType: 'video/mp4',
      content: Buffer.from('0123456789'),
    });
    const handlers = [
      handle(up, async ({ name, content }: any) => ({
        name,
        hash: hashOf(Buffer.concat(await Array.fromAsync(content))),
      })),
      handle(say, async () =>
        (async function* () {
          yield { text: 'Zoë\nsays' };
          await heardFirst.promise;
          throw new AppError('RATE_LIMITED', 'Too fast.');
        })(),
      ),
      handle(video, file),
      handle(secret, file),
    ];
    for (const handler of handlers) addRoute(app, handler, { cookie: {} } as any);
    onTestFinished(() => app.close());
    const messages = createMessageTransport((message) =>
      setImmediate(answer, structuredClone(message)),
    );
    const answer = answerRequests(app, (message) =>
      setImmediate(messages.receive, structuredClone(message)),
    );
    const origin = way === 'HTTP' ? await app.listen({ host: '127.0.0.1', port: 0 }) : '';
    const transport: Transport = origin
      ? (path, request) => fetch(origin + path, request)
      : messages.transport;
    const send: Send = (...call) => callRoute(transport, ...call);
    return { send, calls: createCalls(send), heardFirst };
  }

  async function upload(bytes: Uint8Array) {
    const { calls } = await connect();
    const outcome = calls.call({ id: '1', route: 'POST /api/up', input: { name: 'a&b' } });
    let sent = 0;
    while (sent < bytes.length && (await calls.upload('1', bytes.slice(sent, sent + MEGABYTE))))
      sent += MEGABYTE;
    await calls.upload('1', null);
    return outcome;
  }

  test.each([0, 2.5 * MEGABYTE])('an upload of %d bytes arrives whole', async (size) => {
    const bytes = new Uint8Array(randomBytes(size));
    expect(await upload(bytes)).toEqual({ ok: true, value: { name: 'a&b', hash: hashOf(bytes) } });
  });

  test('an upload past its limit is refused, and says the limit', async () => {
    expect(await upload(new Uint8Array(8 * MEGABYTE))).toMatchObject({
      error: { code: 'TOO_LARGE', message: 'The file may hold at most 3 MB.' },
    });
  });

  test("a stream's items arrive before its end, and so does a failure midway", async () => {
    const { calls, heardFirst } = await connect();
    const tell = vi.fn(() => heardFirst.resolve());
    const outcome = await calls.call({ id: '1', route: 'POST /api/say', input: {} }, tell);
    expect(tell.mock.calls).toEqual([
      [{ type: 'stream', callId: '1', event: { text: 'Zoë\nsays' } }],
    ]);
    expect(outcome).toEqual({ ok: false, error: { code: 'RATE_LIMITED', message: 'Too fast.' } });
  });

  test('a player gets the range that it asks for, and only from media routes', async () => {
    const { send } = await connect();
    const part = await answerMedia(
      send,
      new Request('app://ui/api/video/x1', { headers: { range: 'bytes=7-' } }),
    );
    expect([part.status, part.headers.get('content-range'), await part.text()]).toEqual([
      206,
      'bytes 7-9/10',
      '789',
    ]);
    expect((await answerMedia(send, new Request('app://ui/api/secret'))).status).toBe(404);
  });
});
