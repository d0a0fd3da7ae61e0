import type { OutgoingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import type {
  EmbeddedRequest,
  RequestMessage,
  ResponseMessage,
} from '../../shared/embedded-protocol.ts';
import { errorMessage } from '../../shared/error-message.ts';

interface Exchange {
  controller: AbortController;
  upload?: Readable;
  body?: AsyncIterator<Uint8Array, undefined>;
}

/** Returns the listener that turns the main process's messages into requests to `app`. */
export function answerRequests(
  app: FastifyInstance,
  send: (message: ResponseMessage) => void,
): (message: RequestMessage) => void {
  const exchanges = new Map<number, Exchange>();

  async function open({
    id,
    method,
    path,
    headers,
    body,
    isUpload,
  }: EmbeddedRequest): Promise<void> {
    const exchange: Exchange = { controller: new AbortController() };
    if (isUpload) exchange.upload = new Readable({ read: () => send({ type: 'want', id }) });
    exchanges.set(id, exchange);
    const response = await app.inject({
      method,
      url: path,
      headers: isUpload ? { ...headers, 'transfer-encoding': 'chunked' } : headers,
      payload: exchange.upload ?? body,
      payloadAsStream: true,
      signal: exchange.controller.signal,
    });
    exchange.body = response.stream()[Symbol.asyncIterator]();
    send({ type: 'head', id, status: response.statusCode, headers: toPairs(response.headers) });
  }

  async function pull(id: number): Promise<void> {
    const next = await exchanges.get(id)?.body?.next();
    if (next?.value === undefined) {
      if (exchanges.delete(id)) send({ type: 'end', id });
      return;
    }
    // A Buffer may be a view of a much larger one, all of which would be cloned.
    send({ type: 'chunk', id, bytes: new Uint8Array(next.value) });
  }

  return (message) => {
    const { id } = message;
    if (message.type === 'part') return void exchanges.get(id)?.upload?.push(message.bytes);
    if (message.type === 'cancel') {
      const controller = exchanges.get(id)?.controller;
      // `inject` starts a tick late, and would throw a signal that is already aborted at nobody.
      setImmediate(() => controller?.abort());
      exchanges.delete(id);
      return;
    }
    (message.type === 'request' ? open(message) : pull(id)).catch((error: unknown) => {
      if (exchanges.delete(id)) send({ type: 'error', id, message: errorMessage(error) });
    });
  };
}

function toPairs(headers: OutgoingHttpHeaders): [string, string][] {
  return Object.entries(headers).flatMap(([name, values = []]) =>
    [values].flat().map((value): [string, string] => [name, String(value)]),
  );
}
