import { apiErrorSchema, type ApiError, type Outcome } from './contract/errors.ts';
import { COMPANY_HEADER, hasBody, pathParameters, type Route } from './contract/route.ts';

export interface TransportRequest {
  method: Route['method'];
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

/** Shaped like `fetch`, with a path where the URL would be. */
export type Transport = (path: string, request: TransportRequest) => Promise<Response>;

export interface CallOptions {
  companyId?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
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
  { companyId, headers, signal }: CallOptions = {},
): Promise<Outcome<unknown>> {
  const { path, body } = encodeInput(route, input);
  try {
    const response = await transport(path, {
      method: route.method,
      headers: {
        ...headers,
        ...(companyId === undefined ? {} : { [COMPANY_HEADER]: companyId }),
        ...(body === undefined ? {} : { 'content-type': 'application/json' }),
      },
      body,
      signal,
    });
    if (!response.ok) return { ok: false, error: apiErrorSchema.parse(await response.json()) };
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

function encodeInput(
  route: Route,
  input: Record<string, unknown>,
): { path: string; body?: string } {
  const inPath = pathParameters(route);
  const path = route.path.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent(String(input[name])),
  );
  const rest = Object.entries(input).filter(
    ([name, value]) => value !== undefined && !inPath.includes(name),
  );
  if (hasBody(route)) return { path, body: JSON.stringify(Object.fromEntries(rest)) };
  const query = new URLSearchParams(rest.map(([name, value]) => [name, String(value)]));
  return { path: query.size > 0 ? `${path}?${query.toString()}` : path };
}

async function readFile(response: Response): Promise<unknown> {
  const disposition = response.headers.get('content-disposition') ?? '';
  return {
    fileName: /filename="([^"]+)"/.exec(disposition)?.[1] ?? 'download',
    contentType: response.headers.get('content-type') ?? 'application/octet-stream',
    content: new Uint8Array(await response.arrayBuffer()),
  };
}
