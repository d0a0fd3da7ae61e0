import type { Gap } from '../../shared/domain/verdict.ts';
import { causeMessage } from '../../shared/error-message.ts';
import { ConnectionError } from './connection-error.ts';
import { gapOf, ReadError } from './read.ts';
import { type Failure, type Patience, Requester, StalledError } from './requester.ts';

/** How to reach a provider whose API takes a bearer token. */
export interface TokenConnection {
  /** With `refused`, another token than that one if there can be. Rejects with a ConnectionError. */
  token: (refused?: string) => Promise<string>;
  /** Replaces the origin of every call. */
  apiUrl?: string;
  patience?: Patience;
}

export interface ApiRequest {
  /** On one of the provider's own hosts. */
  url: string;
  /** The call as the user would look it up, for gaps. */
  permission: string;
  /** Requests that share a limit. By default all of them. */
  lane?: string;
  /** Sent as JSON in a POST. Only for reads that need one, such as a batch. */
  body?: unknown;
  headers?: Record<string, string>;
}

export interface ApiReply {
  status: number;
  headers: Headers;
  /** Undefined unless it was JSON. */
  body: unknown;
}

/** What is particular to one provider. */
export interface ApiDialect {
  name: string;
  origins: readonly string[];
  /** By default, status 401. */
  refusesToken?: (reply: ApiReply) => boolean;
  /** Undefined leaves the reply to the usual meaning of its status. */
  explain: (reply: ApiReply, request: ApiRequest) => Failure | undefined;
}

const MOST_REPLY_BYTES = 64 * 2 ** 20;
const MOST_RETRY_AFTER_MS = 5 * 60_000;

class Refusal extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.error.message);
    this.failure = failure;
  }
}

export function failure(retry: Failure['retry'], gap: Gap, code?: string): Failure {
  return { retry, error: new ReadError(gap, code) };
}

/** The header holds seconds or a date. */
export function retryAfterMs(header: string | null | undefined): number | undefined {
  if (!header) return undefined;
  const wait = /^\d+(\.\d+)?$/.test(header)
    ? Number(header) * 1000
    : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(wait, 0), MOST_RETRY_AFTER_MS);
}

/** One scan's calls to a JSON API. The token goes to the provider's own origins and nowhere else. */
export class TokenApi {
  readonly #dialect: ApiDialect;
  readonly #connection: TokenConnection;
  readonly #requester: Requester;

  constructor(dialect: ApiDialect, connection: TokenConnection, signal?: AbortSignal) {
    this.#dialect = dialect;
    this.#connection = connection;
    this.#requester = new Requester(signal, connection.patience);
  }

  get signal(): AbortSignal {
    return this.#requester.signal;
  }

  /** The reply's JSON, still to be parsed. Rejects with a ReadError. */
  json(request: ApiRequest): Promise<unknown> {
    return this.#requester.send({
      lane: request.lane ?? '',
      operation: request.permission,
      send: (signal) => this.#send(request, signal),
      explain: (error) => this.#explainThrown(error, request),
    });
  }

  /** What is wrong with a reply, if anything. It may be one part of a batch. */
  failureOf(reply: ApiReply, request: ApiRequest): Failure | undefined {
    const failed = this.#dialect.explain(reply, request) ?? this.#explainStatus(reply, request);
    return failed && { retryAfterMs: retryAfterMs(reply.headers.get('retry-after')), ...failed };
  }

  close(): void {
    this.#requester.close();
  }

  async #send(request: ApiRequest, signal: AbortSignal): Promise<unknown> {
    const { refusesToken = ({ status }) => status === 401 } = this.#dialect;
    const url = this.#address(request);
    const token = await this.#connection.token();
    let reply = await exchange(url, request, token, signal);
    if (refusesToken(reply)) {
      const fresh = await this.#connection.token(token);
      if (fresh !== token) reply = await exchange(url, request, fresh, signal);
    }
    const failed = refusesToken(reply)
      ? this.#expired(request, `${this.#dialect.name} no longer accepts the sign-in.`)
      : this.failureOf(reply, request);
    if (!failed) return reply.body;
    throw new Refusal(failed);
  }

  #address({ url, permission }: ApiRequest): URL {
    const { apiUrl } = this.#connection;
    const replacement = apiUrl === undefined ? undefined : new URL(apiUrl).origin;
    const address = URL.parse(url);
    // A paging link is the provider's text, and could lead anywhere.
    if (!address || ![...this.#dialect.origins, replacement].includes(address.origin)) {
      const gap = gapOf(`it leads to ${address?.host ?? 'no valid address'}.`, permission);
      throw new Refusal(failure('never', gap));
    }
    return new URL(`${replacement ?? address.origin}${address.pathname}${address.search}`);
  }

  #expired({ permission }: ApiRequest, message: string): Failure {
    const cure = 'Re-authenticate this account.';
    return failure('never', { cause: 'expired', permission, message, cure });
  }

  #explainStatus({ status, body }: ApiReply, { permission }: ApiRequest): Failure | undefined {
    const { name } = this.#dialect;
    if (status >= 200 && status < 300) {
      return body === undefined
        ? failure('transient', gapOf('it is not JSON.', permission))
        : undefined;
    }
    const gap = (cause: Gap['cause'], message: string, cure: string): Gap => ({
      cause,
      permission,
      message,
      cure,
    });
    const later = 'Scan again later.';
    if (status === 429) {
      return failure(
        'throttled',
        gap('throttled', `${name} kept throttling ${permission}.`, later),
      );
    }
    if (status === 403) {
      const cure = 'Re-authenticate as an admin, and grant every permission.';
      return failure('never', gap('denied', `${name} refused ${permission}.`, cure), '403');
    }
    const message = `${name} answered ${permission} with status ${status}.`;
    // A 404 that is no JSON may be a proxy's page, and must not count as a deletion.
    const code = body === undefined ? undefined : String(status);
    return status >= 500 || status === 408
      ? failure('transient', gap('unreachable', message, later))
      : failure('never', gap('unexpected', message, later), code);
  }

  #explainThrown(error: unknown, request: ApiRequest): Failure {
    if (error instanceof Refusal) return error.failure;
    const { permission } = request;
    if (error instanceof ConnectionError) {
      const { problem, message, cure } = error;
      const isPassing = problem === 'unreachable' || problem === 'unexpected';
      return failure('never', {
        cause: isPassing ? problem : 'expired',
        permission,
        message,
        cure,
      });
    }
    const isStalled = error instanceof StalledError;
    const reason = isStalled ? 'no answer in time' : causeMessage(error);
    return failure(isStalled ? 'stalled' : 'transient', {
      cause: 'unreachable',
      permission,
      message: `${this.#dialect.name} could not be reached for ${permission} (${reason}).`,
      cure: 'Check the network and any proxy, then scan again.',
    });
  }
}

async function exchange(
  url: URL,
  { body, permission, headers: own }: ApiRequest,
  token: string,
  signal: AbortSignal,
): Promise<ApiReply> {
  // fetch would refuse it with an error that quotes it, and that error would reach a finding.
  if (!/^[\x21-\x7e]+$/.test(token)) {
    const message = 'The access token is empty, or holds a character that no token can.';
    throw new ConnectionError('credentials', message, 'Supply the token again, on one line.');
  }
  const response = await fetch(url, {
    headers: {
      ...own,
      authorization: `Bearer ${token}`,
      accept: 'application/json',
      ...(body === undefined ? {} : { 'content-type': 'application/json' }),
    },
    ...(body === undefined ? {} : { method: 'POST', body: JSON.stringify(body) }),
    redirect: 'manual',
    signal,
  });
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MOST_REPLY_BYTES) {
      throw new Refusal(failure('never', gapOf('it is larger than 64 MB.', permission)));
    }
    chunks.push(chunk);
  }
  const { status, headers } = response;
  return { status, headers, body: parseJson(Buffer.concat(chunks).toString()) };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** For a scan's first call, which says whose account it is: without that nothing can begin. */
export function cannotBegin(error: unknown, permission: string): ConnectionError {
  const { cause, message, cure } = gapOf(error, permission);
  if (cause === 'expired') return new ConnectionError('expired', message, cure);
  if (cause === 'unreachable' || cause === 'throttled') {
    return new ConnectionError('unreachable', message, cure);
  }
  return new ConnectionError(cause === 'unexpected' ? 'unexpected' : 'role', message, cure);
}
