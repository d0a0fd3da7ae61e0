import { errorMessage } from '../../../../shared/error-message.ts';
import { sortedSet } from '../../../engine/order.ts';
import { ReadError } from '../../../engine/read.ts';
import { isPublicAddress } from '../../../network/address-guard.ts';
import type { DomainClient } from '../define.ts';
import { canonical } from '../dns/dns.ts';
import type { MtaSts } from '../facts.ts';
import { fetchPolicy, type PolicyReply } from '../policy-fetch.ts';
import { tagsOf } from '../tag-list.ts';

export const POLICY_FETCH = 'GET /.well-known/mta-sts.txt';

const MODES = ['enforce', 'testing', 'none'];
const MOST_ADDRESSES_TRIED = 2;
/** An unknown issuer is not among them: a proxy on our own side could be the cause of that. */
const BAD_CERTIFICATES: Record<string, string> = {
  CERT_HAS_EXPIRED: 'has expired',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'is self-signed',
  ERR_TLS_CERT_ALTNAME_INVALID: 'is for another name',
};

function unreachable(host: string, reason: string, cure: string): ReadError {
  const message = `The MTA-STS policy could not be fetched from ${host}: ${reason}.`;
  return new ReadError({ cause: 'unreachable', permission: POLICY_FETCH, message, cure });
}

export function parsePolicy(text: string): MtaSts {
  const fields = text.split(/\r?\n/).map((line) => /^(\w+):(.*)$/.exec(line) ?? []);
  const all = (name: string): string[] =>
    fields.filter(([, key]) => key === name).map(([, , value = '']) => value.trim());
  const [mode = ''] = all('mode');
  if (all('version')[0] !== 'STSv1') return { problem: 'The policy file lacks "version: STSv1".' };
  if (!MODES.includes(mode)) return { problem: 'The policy file has no valid mode.' };
  if (!/^0*[1-9]\d{0,9}$/.test(all('max_age')[0] ?? '')) {
    return { problem: 'The policy file has no max_age above zero.' };
  }
  return { mode, hosts: sortedSet(all('mx').map(canonical)) };
}

function policyIn(host: string, { status, body }: PolicyReply): MtaSts {
  // These may be a passing fault, or a firewall that minds only us.
  if (status >= 500 || [403, 408, 429].includes(status)) {
    throw unreachable(host, `it answered with status ${status}`, 'Scan again later.');
  }
  if (status >= 300 && status < 400) {
    return { problem: `${host} answers with a redirect, which senders do not follow.` };
  }
  if (status !== 200) return { problem: `${host} has no policy file (status ${status}).` };
  return body === null ? { problem: 'The policy file is larger than 64 KB.' } : parsePolicy(body);
}

async function fetchFrom(client: DomainClient, host: string): Promise<MtaSts> {
  const { dns, signal, fetchPolicy: fetch = fetchPolicy } = client;
  const addresses = (await Promise.all([dns.lookup(host, 'A'), dns.lookup(host, 'AAAA')])).flat();
  if (addresses.length === 0) return { problem: `${host} has no address, so there is no policy.` };
  if (!addresses.every(isPublicAddress)) {
    const cure = 'Give it a public address, or scan with a resolver outside your network.';
    throw unreachable(host, 'its address is not public, so it was not contacted', cure);
  }
  let reason = '';
  for (const address of addresses.slice(0, MOST_ADDRESSES_TRIED)) {
    const outcome = await fetch({ host, address, signal }).catch((error: unknown) => ({ error }));
    if ('status' in outcome) return policyIn(host, outcome);
    const { code = '' } = outcome.error as NodeJS.ErrnoException;
    const fault = BAD_CERTIFICATES[code];
    if (fault) return { problem: `The certificate of ${host} ${fault}.` };
    reason = code || errorMessage(outcome.error);
  }
  throw unreachable(host, reason, `Check that ${host} serves HTTPS with a trusted certificate.`);
}

export async function readMtaSts(client: DomainClient): Promise<MtaSts> {
  const name = `_mta-sts.${client.domain}`;
  const texts = await client.dns.lookup(name, 'TXT');
  const [record, another] = texts.filter((text) => /^v=STSv1[ \t]*(;|$)/.test(text));
  if (!record) return { problem: `There is no MTA-STS record at ${name}.` };
  if (another) return { problem: `There is more than one record at ${name}, so none counts.` };
  if (!/^[a-z\d]{1,32}$/i.test(new Map(tagsOf(record)).get('id') ?? '')) {
    return { problem: `The record at ${name} has no id of 1 to 32 letters and digits.` };
  }
  return fetchFrom(client, `mta-sts.${client.domain}`);
}
