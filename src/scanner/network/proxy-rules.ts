import { BlockList, isIP } from 'node:net';
import { isLoopback } from '../../shared/domain/server-address.ts';

/** Asks the system which proxy serves an origin. It answers as a PAC script does. */
export type SystemProxy = (origin: string) => Promise<string>;

type Env = Record<string, string | undefined>;

const PAC_SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https' };

function variable(env: Env, name: string): string | undefined {
  return env[name.toLowerCase()] || env[name] || undefined;
}

export function namesProxy(env: Env): boolean {
  return (variable(env, 'HTTPS_PROXY') ?? variable(env, 'HTTP_PROXY')) !== undefined;
}

/** The proxy's address, or null to go direct. The variables come before the system. */
export async function chooseProxy(
  target: URL,
  env: Env,
  system?: SystemProxy,
): Promise<string | null> {
  if (isOnThisComputer(target) || isExempt(target, variable(env, 'NO_PROXY') ?? '')) return null;
  const name = target.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const given = variable(env, name);
  if (given !== undefined) return fromVariable(name, given);
  return system ? fromPacAnswer(await system(target.origin)) : null;
}

function isOnThisComputer(target: URL): boolean {
  return isLoopback(target) || /\.localhost$|^0\.0\.0\.0$|^\[::ffff:7f\w\w:/.test(target.hostname);
}

function fromVariable(name: string, given: string): string {
  const url = URL.parse(given.includes('://') ? given : `http://${given}`);
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url.href;
  // The value may hold a password, so it is not quoted.
  throw new Error(`${name} must be an http or https address, such as http://proxy.example:3128`);
}

function fromPacAnswer(answer: string): string | null {
  for (const entry of answer.split(';')) {
    const [kind = '', address] = entry.trim().split(/\s+/);
    if (kind === 'DIRECT' || kind === '') return null;
    const scheme = PAC_SCHEMES[kind];
    if (scheme) return new URL(`${scheme}://${address}`).href;
  }
  throw new Error(`the system's proxy (${answer}) is not an HTTP proxy; set HTTPS_PROXY to one`);
}

/** A name covers its subdomains, and may have a port. An address may be a CIDR range. */
function isExempt(target: URL, list: string): boolean {
  const host = withoutBrackets(target.hostname);
  const port = target.port || (target.protocol === 'https:' ? '443' : '80');
  return (list.toLowerCase().match(/[^\s,]+/g) ?? []).some((entry) => {
    if (entry === '*') return true;
    if (entry.includes('/')) return isInRange(host, entry);
    const [, name = entry, onlyPort = port] = /^([^:]+|\[.+\]):(\d+)$/.exec(entry) ?? [];
    const domain = withoutBrackets(name).replace(/^\*?\./, '');
    return onlyPort === port && (host === domain || (!isIP(host) && host.endsWith(`.${domain}`)));
  });
}

function isInRange(host: string, range: string): boolean {
  const [, network = '', bits] = /^(.+)\/(\d+)$/.exec(range) ?? [];
  const version = isIP(network);
  if (!version || isIP(host) !== version || Number(bits) > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const ranges = new BlockList();
  ranges.addSubnet(network, Number(bits), family);
  return ranges.check(host, family);
}

function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1');
}
