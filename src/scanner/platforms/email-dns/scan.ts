import { parseDomain } from '../../../shared/domain/domain-name.ts';
import { ConnectionError } from '../../engine/connection-error.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { catalogue } from './catalogue.ts';
import type { DomainConnection } from './connection.ts';
import { domainAsset } from './define.ts';
import { Resolver } from './dns/resolver.ts';
import { serversOf } from './dns/servers.ts';
import { quoted } from './quoted.ts';

const SELECTOR = /^[\w-]{1,63}(\.[\w-]{1,63})*$/;

function mistyped(what: string, text: string, cure: string): ConnectionError {
  return new ConnectionError('unexpected', `${quoted(text)} cannot be used as ${what}.`, cure);
}

function domainOf({ domain }: DomainConnection): string {
  const parsed = parseDomain(domain);
  if ('problem' in parsed) throw mistyped('a domain', domain, parsed.problem);
  return parsed.domain;
}

function selectorsOf({ dkimSelectors = [] }: DomainConnection): string[] {
  return dkimSelectors.map((typed) => {
    const selector = typed
      .trim()
      .toLowerCase()
      .replace(/\._domainkey(\..*)?$/, '');
    if (SELECTOR.test(selector)) return selector;
    throw mistyped('a DKIM selector', typed, 'Give the part before ._domainkey, such as s1.');
  });
}

export async function scanDomain(
  connection: DomainConnection,
  options: ScanOptions,
): Promise<ScanResult> {
  const domain = domainOf(connection);
  const signal = options.signal ?? new AbortController().signal;
  const dns = new Resolver(serversOf(connection.dnsServer), signal, connection.dnsTimeoutMs);
  const client = { ...connection, domain, dkimSelectors: selectorsOf(connection), dns, signal };
  const root = domainAsset(domain);
  const target = { client, account: domain, root, ancestorOf: () => root };
  const result = await runScan(catalogue, target, options);
  if (await dns.isThere()) return result;
  throw new ConnectionError(
    'unreachable',
    `${connection.dnsServer ?? 'This computer’s DNS resolver'} does not answer.`,
    'Check the network, then scan again.',
  );
}
