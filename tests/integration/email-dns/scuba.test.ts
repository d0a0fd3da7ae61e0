import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Suite } from '../../../src/scanner/platforms/email-dns/connection.ts';
import { emailDns } from '../../../src/scanner/platforms/email-dns/platform.ts';
import { nsd, startDns } from '../../support/email-dns/server.ts';
import { REPOSITORY, titleWith } from '../../support/peers.ts';

const FOLDER = join(REPOSITORY, '../shared/samples');
const sample = (name: string) => JSON.parse(readFileSync(join(FOLDER, `${name}.json`), 'utf8'));

/** Each recorded answer becomes a zone of its own, and what it includes a record that lists nobody. */
async function verdictsOn(exported: any, suite: Suite) {
  const owners = {
    spf: '@',
    dmarc: '_dmarc',
    dkim: `${suite === 'GWS' ? 'google' : 'selector1'}._domainkey`,
  };
  const answers = Object.entries(owners).flatMap(([kind, owner]) =>
    [exported[`${kind}_records`]].flat().map(({ rdata }: { rdata: string[] }, index: number) => ({
      domain: `${kind}${index}.example`,
      rules: emailDns.rules
        .map(({ code }) => code)
        .filter((code) => code.startsWith(`dns-${kind}`)),
      records: rdata.map(
        (text) =>
          `${owner} TXT ${text.replace('" "', '').replace(/include:\S+/, 'include:listed.example')}`,
      ),
    })),
  );
  const dns = await startDns({
    'listed.example': ['@ TXT v=spf1 -all'],
    ...Object.fromEntries(answers.map(({ domain, records }) => [domain, records])),
  });
  onTestFinished(dns.close);
  const results = await Promise.all(
    answers.map(({ domain, rules }) =>
      emailDns.scan({ domain, suite, dnsServer: dns.address }, { now: 0, rules }),
    ),
  );
  return results.flatMap(({ findings }) => findings);
}

describe.skipIf(nsd.missing || !existsSync(FOLDER))(
  titleWith(nsd, 'the tenants in ../shared/samples'),
  () => {
    test('compare with SCuBA’s verdicts as the manual says', async () => {
      const theirs = new Map<string, boolean>([
        ...sample('microsoft-365/scubagear-verdicts').map((each: any) => [
          each.PolicyId,
          each.RequirementMet,
        ]),
        ...sample('google-workspace/scubagoggles-verdicts').map((each: any) => [
          each.id,
          each.result === 'Pass',
        ]),
      ]);
      const ours = {
        MS: await verdictsOn(sample('microsoft-365/scubagear-export'), 'MS365'),
        GWS: await verdictsOn(sample('google-workspace/scubagoggles-export'), 'GWS'),
      };
      const rows = Object.entries(ours).flatMap(([prefix, findings]) => {
        const ids = emailDns.rules.flatMap(({ benchmarks }) =>
          benchmarks.filter((id) => id.startsWith(`${prefix}.`)),
        );
        return [...new Set(ids)].map((id) => {
          const codes = emailDns.rules
            .filter(({ benchmarks }) => benchmarks.includes(id))
            .map(({ code }) => code);
          const own = findings
            .filter(({ rule }) => codes.includes(rule))
            .map(({ verdict }) => verdict);
          const verdict = (['fail', 'unknown', 'pass'] as const).find((each) => own.includes(each));
          return [id, theirs.get(id) ? 'pass' : 'fail', verdict ?? 'no finding'];
        });
      });

      const table = readFileSync(join(REPOSITORY, 'docs/mail-dns.md'), 'utf8')
        .split('\n')
        .filter((line) => /^\| (MS|GWS)\./.test(line))
        .map((line) =>
          line
            .split('|')
            .slice(1, 4)
            .map((cell) => cell.trim()),
        );
      expect(table).toEqual(rows);
    });
  },
);
