import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { pipeline, type Readable } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { ReadError } from '../../../engine/read.ts';
import { failure, type Wire } from './wire.ts';

const USER_AGENT = 'Parapet-Sweeper (read-only security check for the owner of this site)';
const MOST_REDIRECTS = 6;
const MOST_HEADER_BYTES = 64 * 1024;
const REDIRECTS = [301, 302, 303, 307, 308];
/** How Cloudflare, AWS WAF and Vercel mark a page of their own, whatever its status. */
const BOT_FILTER_HEADERS = ['cf-mitigated', 'x-amzn-waf-action', 'x-vercel-mitigated'];
const UNDECODED = /zstd|compress|,/i;

export interface Reply {
  url: URL;
  status: number;
  /** Every value of each header, by its name in lower case. */
  headers: NodeJS.Dict<string[]>;
  /** The first bytes of the body, one character each. */
  body: string;
  /** `limit`: there was more than was asked for. `broken`: it stalled, broke off or was not decoded. */
  ending: 'whole' | 'limit' | 'broken';
  redirect: URL | null;
}

interface Asking {
  mostBytes: number;
  headers?: Record<string, string>;
}

export function portOf(url: URL): number {
  return Number(url.port || (isHttps(url) ? 443 : 80));
}

export function isHttps({ protocol }: URL): boolean {
  return protocol === 'https:';
}

export function isOnHost({ hostname }: URL, host: string): boolean {
  return hostname.replaceAll(/[[\]]|\.$/g, '') === host;
}

/** Without the query or anything after a semicolon, where a redirect may put a session's id. */
function requestInWords({ origin, pathname }: URL): string {
  return `GET ${origin}${pathname.slice(0, 100).replace(/;.*/, '')}`;
}

/** Some servers compress although they were not asked to. */
function decoded(response: IncomingMessage): Readable {
  const encoding = response.headers['content-encoding']?.toLowerCase() ?? '';
  if (!['gzip', 'x-gzip', 'deflate', 'br'].includes(encoding)) return response;
  const decoder = encoding === 'br' ? createBrotliDecompress() : createUnzip();
  return pipeline(response, decoder, () => response.destroy());
}

async function firstBytes(stream: Readable, most: number): Promise<Pick<Reply, 'body' | 'ending'>> {
  let body = '';
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      body += chunk.toString('latin1');
      if (body.length > most) return { body: body.slice(0, most), ending: 'limit' };
    }
    return { body, ending: 'whole' };
  } catch {
    return { body, ending: 'broken' };
  }
}

/** One GET, to the wire's address whatever the URL names. */
export function get(wire: Wire, url: URL, { mostBytes, headers }: Asking): Promise<Reply> {
  return wire.exchange(requestInWords(url), portOf(url), async (plain, signal) => {
    const socket = isHttps(url) ? await wire.secure(plain, signal) : plain;
    const sent = request({
      createConnection: () => socket,
      path: url.pathname + url.search,
      headers: { host: url.host, 'user-agent': USER_AGENT, accept: 'text/html,*/*', ...headers },
      maxHeaderSize: MOST_HEADER_BYTES,
      signal,
    });
    sent.on('error', () => sent.destroy()).end();
    const [response] = (await once(sent, 'response', { signal })) as [IncomingMessage];
    const status = response.statusCode ?? 0;
    if (status === 429) wire.throttled();
    const { location } = response.headers;
    const redirect = REDIRECTS.includes(status) && location ? URL.parse(location, url.href) : null;
    const reply = { url, status, headers: response.headersDistinct, redirect };
    if (redirect) return { ...reply, body: '', ending: 'limit' };
    if (UNDECODED.test(response.headers['content-encoding'] ?? '')) {
      return { ...reply, body: '', ending: 'broken' };
    }
    const { body, ending } = await firstBytes(decoded(response), mostBytes);
    return { ...reply, body, ending: signal.aborted && ending === 'whole' ? 'broken' : ending };
  });
}

/** A reply which says that the site is down or busy, or a bot filter's, tells nothing of how it is set up. */
export function working(reply: Reply): Reply {
  const { url, status, headers } = reply;
  if (BOT_FILTER_HEADERS.some((name) => headers[name])) {
    throw failure(requestInWords(url), 'a bot filter answered in place of the site');
  }
  if (status < 500 && status !== 429 && status !== 408) return reply;
  const code = status === 429 ? 'THROTTLED' : '';
  throw failure(requestInWords(url), `the site answered ${status}`, code);
}

/** A login prompt, a block page or a request not understood. "Not found" is the site's own word. */
export function isRefusal({ status }: Reply): boolean {
  return status >= 400 && status !== 404 && status !== 410;
}

/** As `working`, for the home page: a refusal there hides the whole site. */
export function admitted(reply: Reply): Reply {
  if (!isRefusal(working(reply))) return reply;
  throw failure(
    requestInWords(reply.url),
    `the site answered ${reply.status} in place of its page`,
  );
}

export interface Visit {
  hops: [Reply, ...Reply[]];
  /** Its redirect, if any, was not followed. */
  last: Reply;
  /** Why a redirect on the site's own host could not be followed to its end. */
  error?: ReadError;
}

/** Follows redirects on the same host: to HTTPS, or to the plain port that it began on. */
export async function visit(wire: Wire, start: URL, asking: Asking): Promise<Visit> {
  let last = await get(wire, start, asking);
  const hops: Visit['hops'] = [last];
  while (last.redirect) {
    const next = last.redirect;
    if (!isOnHost(next, wire.host) || !(isHttps(next) || next.origin === start.origin)) break;
    if (hops.length > MOST_REDIRECTS || hops.some(({ url }) => url.href === next.href)) {
      return { hops, last, error: failure(`GET ${start.href}`, 'its redirects never end') };
    }
    try {
      last = await get(wire, next, asking);
    } catch (error) {
      if (error instanceof ReadError) return { hops, last, error };
      throw error;
    }
    hops.push(last);
  }
  return { hops, last };
}
