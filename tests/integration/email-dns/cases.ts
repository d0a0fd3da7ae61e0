import { afterAll, beforeAll, expect, test } from 'vitest';
import type { DomainConnection } from '../../../src/scanner/platforms/email-dns/connection.ts';
import { emailDns } from '../../../src/scanner/platforms/email-dns/platform.ts';
import type { Verdict } from '../../../src/shared/domain/verdict.ts';
import { startDns } from '../../support/email-dns/server.ts';
import type { Zones } from '../../support/email-dns/zones.ts';

/** The verdict (`none` for no finding), the records of a zone of its own, and a part of the evidence. */
export type DnsCase = [
  verdict: Verdict | 'none',
  records: Zones[string],
  evidence?: string,
  connection?: Partial<DomainConnection> & { under?: string },
];

const noFetch = () => Promise.reject(new Error('This test fetches nothing.'));

/** Serves every case from one NSD, and judges each by its rule. `ZONE` in a record is its zone's name. */
export function testCases(table: Record<string, DnsCase[]>, others: Zones = {}) {
  const cases = Object.entries(table)
    .flatMap(([rule, own]) => own.map((each) => ({ rule, each })))
    .map((entry, index) => ({ ...entry, zone: `case${index}.example` }));
  let dns: Awaited<ReturnType<typeof startDns>>;
  beforeAll(async () => {
    const zones = cases.map(({ zone, each: [, records] }) => [
      zone,
      records === 'SERVFAIL' ? records : records.map((each) => each.replaceAll('ZONE', zone)),
    ]);
    dns = await startDns({ ...others, ...Object.fromEntries(zones) });
  });
  afterAll(() => dns?.close());

  for (const { rule, zone, each } of cases) {
    const [verdict, records, evidence = '', { under = '', ...connection } = {}] = each;
    test(`${rule} is ${verdict} for ${under}${JSON.stringify(records).slice(0, 110)}`, async () => {
      const { findings } = await emailDns.scan(
        { domain: under + zone, dnsServer: dns.address, fetchPolicy: noFetch, ...connection },
        { now: 0, rules: [rule] },
      );
      expect(findings).toMatchObject(
        verdict === 'none' ? [] : [{ verdict, evidence: expect.stringContaining(evidence) }],
      );
    });
  }
}
