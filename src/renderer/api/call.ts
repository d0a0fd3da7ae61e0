import type { Bridge } from '../../shared/bridge.ts';
import { callRoute } from '../../shared/client.ts';
import type { ApiError, ErrorCode, Outcome } from '../../shared/contract/errors.ts';
import {
  routeKey,
  SESSION_HEADER,
  type Route,
  type RouteInput,
  type RouteOutput,
} from '../../shared/contract/route.ts';

declare global {
  interface Window {
    parapet?: Bridge;
  }
}

interface CallOptions {
  companyId?: string;
  signal?: AbortSignal;
}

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
  options: CallOptions = {},
): Promise<RouteOutput<R>> {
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

async function callBridge(
  bridge: Bridge,
  route: Route,
  input: Record<string, unknown>,
  { companyId, signal }: CallOptions,
): Promise<Outcome<unknown>> {
  const id = crypto.randomUUID();
  const cancel = (): void => bridge.cancel(id);
  signal?.addEventListener('abort', cancel);
  try {
    return await bridge.call({ id, route: routeKey(route), input, companyId });
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}
