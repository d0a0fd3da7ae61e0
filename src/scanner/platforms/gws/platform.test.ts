import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../../shared/domain/time.ts';
import { gws } from './platform.ts';

const CATALOGUE = join(import.meta.dirname, '../../../../../shared/rules.md');
const NOW = Date.parse('2026-06-15T12:00:00Z');

async function sampleAt(daysAgo: number) {
  const [sample] = await gws.samples();
  return sample!.scan(NOW, { now: NOW - daysAgo * DAY });
}

test.skipIf(!existsSync(CATALOGUE))(
  'codes, priorities and SCuBA ids are those of the shared catalogue',
  () => {
    const rows = [...readFileSync(CATALOGUE, 'utf8').matchAll(/^\| (gws-\S+) \| (\d) .*/gm)];
    const ids = (text: string) => text.match(/GWS\.[\w.]+/g);
    expect(
      gws.rules.map(({ code, priority, benchmarks }) => [
        code,
        `${priority}`,
        ids(benchmarks.join()),
      ]),
    ).toEqual(rows.map(([row, code, priority]) => [code, priority, ids(row)]));
  },
);

test('the sample has no gaps, and some of its failures get fixed', async () => {
  const [first, last] = (await Promise.all([30, 0].map(sampleAt))).map(({ findings }) => {
    expect(findings.filter(({ verdict }) => verdict === 'unknown')).toEqual([]);
    return new Set(findings.filter(({ verdict }) => verdict === 'fail').map(({ rule }) => rule));
  });
  expect([...first!.difference(last!)]).toEqual([
    'gws-app-passwords',
    'gws-drive-public-links',
    'gws-gmail-auto-forwarding',
  ]);
});

test('the sample’s people can be joined with their other accounts', async () => {
  expect(gws.roster!(await sampleAt(0))).toMatchObject({
    domains: ['studio.example'],
    accounts: [
      { emails: ['amara.okafor@studio.example', 'amara.okafor@sample.example'], isAdmin: true },
      { name: 'Keiko Sato' },
      { name: 'Liam Doyle', hasMfa: false },
      { name: 'Maya Haddad', hasMfa: true },
      { name: 'Noor Rahimi', isActive: false },
    ],
  });
});
