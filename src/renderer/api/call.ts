import type { Bridge } from '../../shared/bridge.ts';
import { callRoute, encodeInput } from '../../shared/client.ts';
import type { ApiError, ErrorCode, Outcome } from '../../shared/contract/errors.ts';
import {
  routeKey,
  SESSION_HEADER,
  type Route,
  type RouteEvent,
  type RouteInput,
  type RouteOutput,
} from '../../shared/contract/route.ts';

declare global {
  interface Window {
    parapet?: Bridge;
  }
}

interface CallOptions<Event = unknown> {
  companyId?: string;
  signal?: AbortSignal;
  /** Hears each item of a stream as it arrives. */
  onEvent?: (event: Event) => void;
}

const UPLOAD_PART_BYTES = 2 ** 20;

export class CallError extends Error {
  readonly code: string;
  readonly cure: string | undefined;
  readonly field: string | undefined;
  /** The company that the call named. */
  readonly companyId: string | undefined;

  constructor({ code, message, cure, field }: ApiError, companyId?: string) {
    super(message);
    this.code = code;
    this.cure = cure;
    this.field = field;
    this.companyId = companyId;
  }
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof CallError && error.code === code;
}

export function cureOf(error: Error): string | undefined {
  return error instanceof CallError ? error.cure : undefined;
}

/** Calls a route through the desktop's bridge, or over HTTP with the session cookie. */
export async function call<R extends Route>(
  route: R,
  input: RouteInput<R>,
  given: CallOptions<RouteEvent<R>> = {},
): Promise<RouteOutput<R>> {
  const options = given as CallOptions;
  const outcome = window.parapet
    ? await callBridge(window.parapet, route, input, options)
    : await callRoute((path, request) => fetch(path, request), route, input, {
        ...options,
        headers: { [SESSION_HEADER]: 'cookie' },
      });
  if (!outcome.ok) throw new CallError(outcome.error, options.companyId);
  // The server has already checked its answer against the same contract.
  return outcome.value as RouteOutput<R>;
}

/** The `src` of a media route. Its input must name the company, since a player sends no headers. */
export function mediaUrl<R extends Route & { isMedia: true }>(
  route: R,
  input: RouteInput<R>,
): string {
  return encodeInput(route, input).path;
}

async function callBridge(
  bridge: Bridge,
  route: Route,
  input: Record<string, unknown>,
  { companyId, signal, onEvent }: CallOptions,
): Promise<Outcome<unknown>> {
  const id = crypto.randomUUID();
  const cancel = (): void => bridge.cancel(id);
  signal?.addEventListener('abort', cancel);
  let heard = 0;
  const stopHearing =
    onEvent &&
    bridge.subscribe((message) => {
      if (message.type !== 'stream' || message.callId !== id) return;
      heard++;
      onEvent(message.event);
    });
  try {
    const file = route.kind === 'upload' ? (input.content as Blob) : undefined;
    const sent = file ? { ...input, content: undefined } : input;
    const answered = bridge.call({ id, route: routeKey(route), input: sent, companyId });
    if (file) uploadInParts(bridge, id, file).catch(cancel);
    const outcome = await answered;
    // The answer may overtake the last events.
    if (onEvent && outcome.ok)
      for (const event of (outcome.value as unknown[]).slice(heard)) onEvent(event);
    return outcome;
  } finally {
    stopHearing?.();
    signal?.removeEventListener('abort', cancel);
  }
}

async function uploadInParts(bridge: Bridge, id: string, file: Blob): Promise<void> {
  for (let start = 0; start < file.size; start += UPLOAD_PART_BYTES) {
    const part = await file.slice(start, start + UPLOAD_PART_BYTES).arrayBuffer();
    if (!(await bridge.upload(id, new Uint8Array(part)))) return;
  }
  await bridge.upload(id, null);
}
