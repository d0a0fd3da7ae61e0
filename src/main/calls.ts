import { z } from 'zod';
import type { BridgeCall } from '../shared/bridge.ts';
import type { Outcome } from '../shared/contract/errors.ts';
import { pathParameters, routeKey } from '../shared/contract/route.ts';
import { ROUTES } from '../shared/contract/routes.ts';
import type { DesktopEvent } from '../shared/desktop-commands.ts';
import { refusal } from '../shared/refusal.ts';
import type { Send } from './send.ts';

/** The main process's side of the bridge. What the renderer sends is not trusted. */
export interface Calls {
  call: (call: unknown, tell?: (event: DesktopEvent) => void) => Promise<Outcome<unknown>>;
  upload: (id: unknown, bytes: unknown) => Promise<boolean>;
  cancel: (id: unknown) => void;
}

interface Upload {
  writer: WritableStreamDefaultWriter<Uint8Array>;
  ended: PromiseWithResolvers<false>;
}

const callSchema: z.ZodType<BridgeCall> = z.strictObject({
  id: z.string().min(1).max(100),
  route: z.string().max(200),
  input: z.record(z.string(), z.unknown()),
  companyId: z.string().max(200).optional(),
});
const ROUTES_BY_KEY = new Map(ROUTES.map((route) => [routeKey(route), route]));

export function createCalls(send: Send): Calls {
  const underWay = new Map<unknown, AbortController>();
  const uploads = new Map<unknown, Upload>();

  async function call(
    untrusted: unknown,
    tell?: (event: DesktopEvent) => void,
  ): Promise<Outcome<unknown>> {
    const { data: request } = callSchema.safeParse(untrusted);
    if (!request) return refusal('INVALID_INPUT', 'The call is not in the form the bridge takes.');
    const route = ROUTES_BY_KEY.get(request.route);
    if (!route) return refusal('NOT_FOUND', `The API has no route "${request.route}".`);
    const stray = pathParameters(route).find((name) => !isPathSegment(request.input[name]));
    if (stray) return refusal('INVALID_INPUT', `"${stray}" is missing or is not an id.`);

    const controller = new AbortController();
    underWay.set(request.id, controller);
    const input =
      route.kind === 'upload'
        ? { ...request.input, content: openUpload(request.id) }
        : request.input;
    try {
      return await send(route, input, {
        companyId: request.companyId,
        signal: controller.signal,
        ...(route.kind === 'stream' && {
          onEvent: (event) => tell?.({ type: 'stream', callId: request.id, event }),
        }),
      });
    } finally {
      underWay.delete(request.id);
      uploads.get(request.id)?.ended.resolve(false);
      uploads.delete(request.id);
    }
  }

  function openUpload(id: string): ReadableStream<Uint8Array> {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    uploads.set(id, { writer: writable.getWriter(), ended: Promise.withResolvers() });
    return readable;
  }

  /** Waits until the server has taken the part, so a large file is never held whole. */
  async function upload(id: unknown, bytes: unknown): Promise<boolean> {
    const open = uploads.get(id);
    if (!open) return false;
    const taken = bytes instanceof Uint8Array ? open.writer.write(bytes) : open.writer.close();
    return Promise.race([
      open.ended.promise,
      taken.then(
        () => true,
        () => false,
      ),
    ]);
  }

  return { call, upload, cancel: (id) => underWay.get(id)?.abort() };
}

/** An empty or dotted segment would lead to another route than the one that was checked. */
function isPathSegment(value: unknown): boolean {
  return typeof value === 'number' || (typeof value === 'string' && !/^\.{0,2}$/.test(value));
}
