import type { Transport, TransportRequest } from '../shared/client.ts';
import type { RequestMessage, ResponseMessage } from '../shared/embedded-protocol.ts';

export interface MessageTransport {
  transport: Transport;
  receive: (message: ResponseMessage) => void;
  /** Fails every request under way, and any that follows. */
  close: (reason: Error) => void;
}

const STATUSES_WITHOUT_BODY = [204, 205, 304];

/** A streaming `fetch` over messages, for one run of the embedded server. */
export function createMessageTransport(send: (message: RequestMessage) => void): MessageTransport {
  const listeners = new Map<number, (message: ResponseMessage) => void>();
  const closing = new AbortController();
  let lastId = 0;

  function transport(
    path: string,
    { signal, method, headers: sentHeaders, body: sent }: TransportRequest,
  ): Promise<Response> {
    const aborted = AbortSignal.any(signal ? [signal, closing.signal] : [closing.signal]);
    if (aborted.aborted) return Promise.reject(aborted.reason);

    const id = ++lastId;
    const upload = typeof sent === 'object' ? new Response(sent).body?.getReader() : undefined;
    const response = Promise.withResolvers<Response>();
    let bodyController: ReadableStreamDefaultController<Uint8Array> | undefined;
    const body = new ReadableStream<Uint8Array>(
      {
        start: (controller) => void (bodyController = controller),
        pull: () => send({ type: 'pull', id }),
        cancel,
      },
      { highWaterMark: 0 },
    );

    function finish(): void {
      listeners.delete(id);
      aborted.removeEventListener('abort', onAbort);
    }
    function cancel(): void {
      finish();
      if (!closing.signal.aborted) send({ type: 'cancel', id });
    }
    function fail(reason: unknown): void {
      cancel();
      response.reject(reason);
      bodyController?.error(reason);
    }
    function onAbort(): void {
      fail(aborted.reason);
    }

    aborted.addEventListener('abort', onAbort);
    listeners.set(id, (message) => {
      switch (message.type) {
        case 'head': {
          const { status, headers } = message;
          const hasBody = !STATUSES_WITHOUT_BODY.includes(status);
          if (!hasBody) cancel();
          return response.resolve(new Response(hasBody ? body : null, { status, headers }));
        }
        case 'want':
          return void upload
            ?.read()
            .then(
              ({ value }) =>
                send({ type: 'part', id, bytes: value ? new Uint8Array(value) : null }),
              fail,
            );
        case 'chunk':
          return bodyController?.enqueue(message.bytes);
        case 'end':
          finish();
          return bodyController?.close();
        case 'error':
          return fail(new Error(message.message));
      }
    });
    const content = typeof sent === 'object' ? { isUpload: true } : { body: sent };
    send({ type: 'request', id, path, method, headers: sentHeaders, ...content });
    return response.promise;
  }

  return {
    transport,
    receive: (message) => listeners.get(message.id)?.(message),
    close: (reason) => closing.abort(reason),
  };
}
