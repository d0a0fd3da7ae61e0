import { getServers } from 'node:dns';
import { isIPv6 } from 'node:net';
import { ConnectionError } from '../../../engine/connection-error.ts';
import { quoted } from '../quoted.ts';

export interface Server {
  host: string;
  port: number;
}

/** Takes HOST, HOST:PORT, or an IPv6 address that has brackets if it has a port. */
export function parseServer(text: string): Server | undefined {
  if (isIPv6(text)) return { host: text, port: 53 };
  const [, inBrackets, plain, port = '53'] = /^(?:\[(.+)\]|([\w.-]+))(?::(\d+))?$/.exec(text) ?? [];
  const host = inBrackets && isIPv6(inBrackets) ? inBrackets : plain;
  return host && Number(port) > 0 && Number(port) < 2 ** 16
    ? { host, port: Number(port) }
    : undefined;
}

/** The one that was given, or else the system's. */
export function serversOf(given: string | undefined): Server[] {
  if (given === undefined) return getServers().flatMap((each) => parseServer(each) ?? []);
  const server = parseServer(given);
  if (server) return [server];
  const message = `${quoted(given)} cannot be used as a DNS server.`;
  throw new ConnectionError('unexpected', message, 'Give it as HOST:PORT.');
}
