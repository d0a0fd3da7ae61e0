import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { parseTarget, type WebTarget } from '../../../../shared/domain/web-target.ts';
import { errorMessage } from '../../../../shared/error-message.ts';
import { unlessAborted } from '../../../engine/abort.ts';
import { ConnectionError } from '../../../engine/connection-error.ts';
import { classOfAddress } from '../../../network/address-guard.ts';
import { Resolver } from '../../email-dns/dns/resolver.ts';
import { serversOf } from '../../email-dns/dns/servers.ts';
import type { SiteConnection } from '../connection.ts';

export function targetOf({ url }: SiteConnection): WebTarget {
  const target = parseTarget(url);
  if (!('problem' in target)) return target;
  throw new ConnectionError('unexpected', 'The address cannot be used as a site.', target.problem);
}

export function resolverOf({ dnsServer }: SiteConnection, signal: AbortSignal): Resolver {
  return new Resolver(serversOf(dnsServer), signal);
}

async function lookUp(
  connection: SiteConnection,
  host: string,
  signal: AbortSignal,
): Promise<string[]> {
  if (isIP(host)) return [host];
  if (connection.resolve) return connection.resolve(host);
  if (connection.dnsServer === undefined) {
    const found = await lookup(host, { all: true, order: 'ipv4first' });
    return found.map(({ address }) => address);
  }
  const dns = resolverOf(connection, signal);
  const ipv4 = await dns.lookup(host, 'A');
  return ipv4.length > 0 ? ipv4 : dns.lookup(host, 'AAAA');
}

/** Resolves the host, once, and keeps the addresses that may be connected to. */
export async function allowedAddresses(
  connection: SiteConnection,
  host: string,
  signal: AbortSignal,
): Promise<string[]> {
  const notFound = (reason: string): ConnectionError =>
    new ConnectionError(
      'unreachable',
      `${host} could not be found in DNS: ${reason}.`,
      'Check the spelling and the network, then scan again.',
    );
  const found = await unlessAborted(lookUp(connection, host, signal), signal).catch((error) => {
    signal.throwIfAborted();
    if (error instanceof ConnectionError) throw error;
    const isAbsent = (error as NodeJS.ErrnoException).code === 'ENOTFOUND';
    throw notFound(isAbsent ? 'it has no address' : errorMessage(error).replace(/\.$/, ''));
  });
  if (found.length === 0) throw notFound('it has no address');

  const classes = Object.groupBy(found, classOfAddress);
  const allowed = [classes.public, connection.allowsPrivate ? classes.private : []].flatMap(
    (addresses) => addresses ?? [],
  );
  if (allowed.length > 0) return allowed;
  const subject = isIP(host) ? `${host} is` : `${host} leads to`;
  throw classes.private
    ? new ConnectionError(
        'unexpected',
        `${subject} a private address.`,
        'If the site is yours, allow private addresses for it (--allow-private on the command line).',
      )
    : new ConnectionError(
        'unexpected',
        `${subject} a link-local, metadata or reserved address, which Sweeper never contacts.`,
        'Give the name or address that visitors use.',
      );
}
