import { apiErrorSchema, type ApiError, type Outcome } from './contract/errors.ts';
import {
  COMPANY_HEADER,
  hasJsonBody,
  pathParameters,
  UPLOAD_TYPE,
  type Route,
} from './contract/route.ts';

export interface TransportRequest {
  method: Route['method'];
  headers: Record<string, string>;
  body?: string | Blob | ReadableStream<Uint8Array>;
  /** What `fetch` asks of a body that is a stream. */
  duplex?: 'half';
  signal?: AbortSignal;
}

/** Shaped like `fetch`, with a path where the URL would be. */
export type Transport = (path: string, request: TransportRequest) => Promise<Response>;

export interface CallOptions {
  companyId?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Hears each item of a stream as it arrives. */
  onEvent?: (event: unknown) => void;
}

const UNREACHABLE: ApiError = {
  code: 'UNREACHABLE',
  message: 'The Parapet server cannot be reached.',
  cure: 'Check that it is running and that this computer is online, then try again.',
};

/** Calls one route of the contract. The browser and the desktop's main process both use it. */
export async function callRoute(
  transport: Transport,
  route: Route,
  input: Record<string, unknown>,
  { companyId, headers, signal, onEvent }: CallOptions = {},
): Promise<Outcome<unknown>> {
  const { path, body } = encodeInput(route, input);
  try {
    const response = await transport(path, {
      method: route.method,
      headers: {
        ...headers,
        ...(companyId === undefined ? {} : { [COMPANY_HEADER]: companyId }),
        ...(body === undefined
          ? {}
          : { 'content-type': typeof body === 'string' ? 'application/json' : UPLOAD_TYPE }),
      },
      body,
      ...(body instanceof ReadableStream && { duplex: 'half' }),
      signal,
    });
    if (!response.ok) return { ok: false, error: apiErrorSchema.parse(await response.json()) };
    if (route.kind === 'stream') return await readEvents(response, onEvent);
    return {
      ok: true,
      value: await (route.kind === 'file' ? readFile(response) : response.json()),
    };
  } catch {
    // No answer, half an answer and a proxy's error page all mean the same to the caller.
    const cancelled = { code: 'CANCELLED', message: 'The request was cancelled.' };
    return { ok: false, error: signal?.aborted ? cancelled : UNREACHABLE };
  }
}

export function encodeInput(
  route: Route,
  input: Record<string, unknown>,
): Pick<TransportRequest, 'body'> & { path: string } {
  const isUpload = route.kind === 'upload';
  const elsewhere = [...pathParameters(route), ...(isUpload ? ['content'] : [])];
  const path = route.path.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent(String(input[name])),
  );
  const rest = Object.entries(input).filter(
    ([name, value]) => value !== undefined && !elsewhere.includes(name),
  );
  if (hasJsonBody(route)) return { path, body: JSON.stringify(Object.fromEntries(rest)) };
  const query = new URLSearchParams(rest.map(([name, value]) => [name, String(value)]));
  return {
    path: query.size > 0 ? `${path}?${query.toString()}` : path,
    body: isUpload ? (input.content as TransportRequest['body']) : undefined,
  };
}

/** A stream that fails after it has begun ends in a line that holds only `error`. */
async function readEvents(
  response: Response,
  onEvent: CallOptions['onEvent'],
): Promise<Outcome<unknown>> {
  const events: unknown[] = [];
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let next = await reader?.read(); next?.value !== undefined; next = await reader?.read()) {
    const lines = (unfinished + next.value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const event = JSON.parse(line) as { error?: unknown };
      const failure = apiErrorSchema.safeParse(event.error).data;
      if (failure) return { ok: false, error: failure };
      events.push(event);
      onEvent?.(event);
    }
  }
  return unfinished === '' ? { ok: true, value: events } : { ok: false, error: UNREACHABLE };
}

async function readFile(response: Response): Promise<unknown> {
  const disposition = response.headers.get('content-disposition') ?? '';
  const contentRange = response.headers.get('content-range');
  return {
    fileName: /filename="([^"]+)"/.exec(disposition)?.[1] ?? 'download',
    contentType: response.headers.get('content-type') ?? 'application/octet-stream',
    content: new Uint8Array(await response.arrayBuffer()),
    ...(contentRange !== null && { contentRange }),
  };
}
