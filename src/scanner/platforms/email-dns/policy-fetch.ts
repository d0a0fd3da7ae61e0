import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { get } from 'node:https';

export interface PolicyRequest {
  host: string;
  /** Already resolved and checked, so that the name cannot be made to lead elsewhere. */
  address: string;
  signal: AbortSignal;
  port?: number;
  ca?: string;
  timeoutMs?: number;
}

export interface PolicyReply {
  status: number;
  /** Null where it is larger than a policy may be. */
  body: string | null;
}

export type FetchPolicy = (request: PolicyRequest) => Promise<PolicyReply>;

const MOST_BYTES = 64 * 1024;
const TIMEOUT_MS = 10_000;

/** Gets an MTA-STS policy as a sending server would: a valid certificate, and no redirects. */
export async function fetchPolicy(asked: PolicyRequest): Promise<PolicyReply> {
  const { host, address, signal, port, ca, timeoutMs = TIMEOUT_MS } = asked;
  const timeout = AbortSignal.timeout(timeoutMs);
  const ending = AbortSignal.any([signal, timeout]);
  const request = get({
    host: address,
    port,
    ca,
    servername: host,
    path: '/.well-known/mta-sts.txt',
    headers: { host, 'user-agent': 'Parapet' },
    agent: false,
    signal: ending,
  });
  // Whatever goes wrong also ends the wait for the response, or its body.
  request.on('error', () => request.destroy());
  try {
    const [response] = (await once(request, 'response', { signal: ending })) as [IncomingMessage];
    const status = response.statusCode ?? 0;
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of response as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MOST_BYTES) return { status, body: null };
      chunks.push(chunk);
    }
    timeout.throwIfAborted();
    return { status, body: Buffer.concat(chunks).toString() };
  } catch (error) {
    throw timeout.aborted ? new Error('no answer in time') : error;
  } finally {
    request.destroy();
  }
}
