import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { runScan } from '../../../src/scanner/engine/scan.ts';
import { catalogue } from '../../../src/scanner/platforms/email-dns/catalogue.ts';
import { domainAsset } from '../../../src/scanner/platforms/email-dns/define.ts';
import {
  canonical,
  type Dns,
  isValidName,
  lookupFailure,
} from '../../../src/scanner/platforms/email-dns/dns/dns.ts';
import { evaluateSpf } from '../../../src/scanner/platforms/email-dns/spf/evaluation.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { domainOf, type Message, senderOf } from './spf-sender.ts';

const SUITE = join(REPOSITORY, '../shared/samples/email-dns/rfc7208-tests.yml');
const RULES = ['dns-spf-missing', 'dns-spf-permissive', 'dns-spf-lookup-limit'];

interface Case extends Message {
  name: string;
  results: string[];
  dns: Dns;
  pointers: (name: string) => string[];
}

/** The suite's zones hold names and time-outs that no zone file can. */
function zoneOf(zonedata: Record<string, any[]>): Pick<Case, 'dns' | 'pointers'> {
  const zone = new Map(Object.entries(zonedata).map(([name, all]) => [canonical(name), all]));
  const of = (name: string, type: string) =>
    (zone.get(canonical(name)) ?? []).filter((entry) => entry[type]).map((entry) => entry[type]);
  const lookup = async (name: string, type: any, aliases = 0): Promise<string[]> => {
    if (!isValidName(canonical(name))) return [];
    const [alias] = of(name, 'CNAME');
    if (alias && aliases < 8) return lookup(alias, type, aliases + 1);
    const given = type === 'TXT' && of(name, 'TXT').length === 0 ? 'SPF' : type;
    const records = of(name, given)
      .filter((data) => data !== 'NONE')
      .map((data) => (type === 'MX' ? data[1] : [data].flat().join('')));
    if (alias || (records.length === 0 && zone.get(canonical(name))?.includes('TIMEOUT'))) {
      throw lookupFailure(name, type, 'no answer in time');
    }
    return records;
  };
  return { dns: { lookup }, pointers: (name) => of(name, 'PTR') };
}

const cases: Case[] = parseAllDocuments(existsSync(SUITE) ? readFileSync(SUITE, 'utf8') : '', {
  schema: 'failsafe',
})
  .map((document) => document.toJS())
  .flatMap((scenario) =>
    Object.entries<any>(scenario?.tests ?? {}).map(([name, each]) => ({
      ...each,
      ...zoneOf(scenario.zonedata),
      name,
      results: [each.result].flat(),
    })),
  );

async function resultOf(each: Case) {
  const sender = senderOf(each, each.dns, each.pointers);
  const { faults, ending } = await evaluateSpf(each.dns, domainOf(each), sender);
  if (faults.length === 0) return ending.result;
  return typeof faults[0] === 'string' ? 'permerror' : 'temperror';
}

/** What the three rules say of the case's domain, knowing nothing of its message. */
async function standingOf(each: Case) {
  const domain = canonical(domainOf(each));
  const root = domainAsset(domain);
  const client = { domain, dns: each.dns, signal: new AbortController().signal };
  const target = { client, account: domain, root, ancestorOf: () => root };
  const { findings } = await runScan(catalogue, target, { now: 0, rules: RULES });
  const verdicts = findings.filter(({ rule }) => rule !== RULES[1]).map(({ verdict }) => verdict);
  return verdicts.includes('fail') ? 'broken' : verdicts.includes('unknown') ? 'unknown' : 'sound';
}

function expectedStanding(result: string) {
  return { none: 'broken', permerror: 'broken', temperror: 'unknown' }[result] ?? 'sound';
}

describe.skipIf(!existsSync(SUITE))('the RFC 7208 test suite, in ../shared/samples', () => {
  test('gives the expected result in all 203 cases', async () => {
    const wrong = [];
    for (const each of cases) {
      const result = await resultOf(each);
      if (!each.results.includes(result)) wrong.push(`${each.name}: ${result}`);
    }
    expect(cases).toHaveLength(203);
    expect(wrong).toEqual([]);
  });

  test('the rules agree on which records are broken, but for the cases in the manual', async () => {
    const differing = [];
    for (const each of cases) {
      const standing = await standingOf(each);
      if (!each.results.map(expectedStanding).includes(standing)) differing.push(each.name);
    }
    const manual = readFileSync(join(REPOSITORY, 'docs/mail-dns.md'), 'utf8');
    const table = manual.slice(manual.indexOf('## Agreement with the RFC 7208 suite'));
    const explained = [...table.matchAll(/^\| `([\w-]+)` /gm)].map(([, name]) => name);
    expect(differing).toEqual(explained);
    expect(table).toContain(`${cases.length - differing.length} of the 203`);
  });
});
