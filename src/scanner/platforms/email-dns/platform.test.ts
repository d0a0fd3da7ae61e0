import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../../shared/domain/time.ts';
import { emailDns } from './platform.ts';

const CATALOGUE = join(import.meta.dirname, '../../../../../shared/rules.md');
const NOW = Date.parse('2026-06-15T12:00:00Z');

test.skipIf(!existsSync(CATALOGUE))(
  'codes and priorities are those of the shared catalogue',
  () => {
    const rows = [...readFileSync(CATALOGUE, 'utf8').matchAll(/^\| (dns-\S+) \| (\d) /gm)];
    expect(emailDns.rules.map(({ code, priority }) => [code, `${priority}`])).toEqual(
      rows.map((row) => row.slice(1)),
    );
  },
);

test.each([
  [
    30,
    ['dns-dmarc-policy', 'dns-mta-sts'],
    ['dns-dmarc-policy', 'dns-dnssec', 'dns-mta-sts', 'dns-spf-permissive'],
  ],
  [0, ['dns-mta-sts'], ['dns-dmarc-policy', 'dns-dnssec', 'dns-mta-sts']],
])('%i days ago the sample domains passed all but %j and %j', async (days, ...expected) => {
  const samples = await emailDns.samples();
  const results = await Promise.all(
    samples.map(({ scan }) => scan(NOW, { now: NOW - days * DAY })),
  );
  expect(results.map(({ account }) => account)).toEqual(['sample.example', 'studio.example']);
  expect(
    results.map(({ findings }) => findings.filter(({ verdict }) => verdict !== 'pass')),
  ).toMatchObject(expected.map((rules) => rules.map((rule) => ({ rule, verdict: 'fail' }))));
});
