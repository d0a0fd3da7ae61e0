import { X509Certificate } from 'node:crypto';
import { ConnectionError } from '../../../engine/connection-error.ts';
import { ReadError } from '../../../engine/read.ts';
import type { SiteConnection } from '../connection.ts';
import { allowedAddresses, targetOf } from './addresses.ts';
import { isHttps, isOnHost, portOf, type Visit, visit } from './http.ts';
import { Wire } from './wire.ts';

export const PAGE = { mostBytes: 256 * 1024 };
const MOST_ADDRESSES = 2;
const MOST_CERTIFICATES = 10;
/** A closed port, or one that answers a handshake with something else. */
const NO_TLS = /ECONNREFUSED|WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/;

export interface Handshake {
  url: URL;
  /** From the site's own certificate up. */
  chain: [X509Certificate, ...X509Certificate[]];
  /** The TLS library's name for the last fault that it found in the chain. */
  fault: string | null;
}

/** How a site answers. Null is a service that is not there; a ReadError, one that may be. */
export interface Site {
  connection: SiteConnection;
  wire: Wire;
  https: Handshake | ReadError | null;
  http: Visit | ReadError | null;
}

function kept(error: unknown): ReadError {
  if (error instanceof ReadError) return error;
  throw error;
}

function handshake(wire: Wire, url: URL): Promise<Handshake | ReadError> {
  const port = portOf(url);
  return wire
    .exchange(`The TLS handshake on port ${port}`, port, async (plain, deadline) => {
      const socket = await wire.secure(plain, deadline);
      let link = socket.getPeerCertificate(true);
      if (!link.raw) throw new Error('the server showed no certificate');
      const chain: Handshake['chain'] = [new X509Certificate(link.raw)];
      while (link.issuerCertificate?.raw && link.issuerCertificate !== link) {
        link = link.issuerCertificate;
        if (chain.push(new X509Certificate(link.raw)) === MOST_CERTIFICATES) break;
      }
      return { url, chain, fault: socket.authorized ? null : String(socket.authorizationError) };
    })
    .catch(kept);
}

type Answers = [Handshake | ReadError, Visit | ReadError | null];

/** The usual ports are both looked at. Any other speaks either TLS or plain HTTP. */
async function knock(wire: Wire, url: URL): Promise<Answers> {
  const secure = new URL(`https://${url.host}/`);
  const plain = (): Promise<Visit | ReadError> =>
    visit(wire, new URL(`http://${url.host}/`), PAGE).catch(kept);
  if (url.port === '') return Promise.all([handshake(wire, secure), plain()]);
  const https = await handshake(wire, secure);
  const mayBePlain = https instanceof ReadError && (NO_TLS.test(https.code) || !isHttps(url));
  return [https, mayBePlain ? await plain() : null];
}

/** Where plain HTTP sends visitors for HTTPS on the same host. */
function upgradeOf({ http, wire }: Pick<Site, 'http' | 'wire'>): URL | undefined {
  if (!http || http instanceof ReadError) return undefined;
  return http.hops
    .flatMap(({ redirect }) => redirect ?? [])
    .find((url) => isHttps(url) && isOnHost(url, wire.host));
}

/** Finds how the site answers. Rejects with a ConnectionError if it is refused, or down. */
export async function reachSite(connection: SiteConnection, signal: AbortSignal): Promise<Site> {
  const { host, name, url } = targetOf(connection);
  const addresses = await allowedAddresses(connection, host, signal);
  let faults: ReadError[] = [];
  for (const address of addresses.slice(0, MOST_ADDRESSES)) {
    const wire = new Wire(connection, host, address, signal);
    const [first, http] = await knock(wire, new URL(url));
    if (first instanceof ReadError && (!http || http instanceof ReadError)) {
      faults = http ? [first, http] : [first];
      continue;
    }
    const upgrade = first instanceof ReadError && upgradeOf({ http, wire });
    const https = upgrade ? await handshake(wire, new URL('/', upgrade)) : first;
    return {
      connection,
      wire,
      https: https instanceof ReadError && NO_TLS.test(https.code) ? null : https,
      http: http instanceof ReadError && http.code === 'ECONNREFUSED' ? null : http,
    };
  }
  throw new ConnectionError(
    'unreachable',
    [`${name} does not answer.`, ...faults.map(({ message }) => message)].join(' '),
    'Check the address, and that the site is up and lets this computer in. Then scan again.',
  );
}

/** Throws the reason if the service could not be read. */
export function known<T>(service: T | ReadError): T {
  if (service instanceof ReadError) throw service;
  return service;
}

/** Null only where the site has no TLS. If it still redirects there, HTTPS is merely down. */
export function tlsOf(site: Site): Handshake | null {
  const https = known(site.https);
  if (!https) rootOf(site);
  return https;
}

/** The root that the site's pages are served under. */
export function rootOf(site: Site): URL {
  const { https, http } = site;
  if (https && !(https instanceof ReadError)) return https.url;
  if (http && !(http instanceof ReadError) && !upgradeOf(site)) return http.hops[0].url;
  known(https);
  throw new ReadError({
    cause: 'unreachable',
    permission: 'GET /',
    message: 'The site redirects to HTTPS, where nothing answers.',
    cure: 'Bring HTTPS back up, then scan again.',
  });
}
