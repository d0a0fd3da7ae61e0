import iconv from 'iconv-lite';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { nucleiLine, prowlerFinding, scubaReport } from '../../../tests/support/result-files.ts';
import { RESULT_LIMITS } from '../../shared/contract/imports.ts';
import { readResults } from './read-results.ts';

const SAMPLES = join(import.meta.dirname, '../../../../shared/samples');

function read(file: string | Uint8Array, { size = 2 ** 16, knownRules = new Set<string>() } = {}) {
  const bytes = Buffer.from(file);
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  return readResults(chunks(), { fileName: 'run.json', knownRules });
}

const pretty = (value: unknown) => JSON.stringify(value, null, 2);
const lines = (records: unknown[]) => records.map((each) => `${JSON.stringify(each)}\n`).join('');
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

async function verdictsIn(records: unknown) {
  const [account] = (await read(pretty(records))).accounts;
  return account!.findings.map((each) => ('gap' in each ? each.gap.cause : each.verdict));
}

test('a file reads the same however it was saved, and wherever its chunks end', async () => {
  const records = [prowlerFinding({ name: 'Łódź-🔑' }), prowlerFinding({ name: 'é'.repeat(40) })];
  const clean = await read(pretty(records));
  expect([...clean.accounts[0]!.assets.values()][0]!.name).toBe('Łódź-🔑');
  const windows = pretty(records).replaceAll('\n', '\r\n');
  const saved = {
    lines: lines(records),
    compact: JSON.stringify(records),
    marked: `\uFEFF${windows}`,
    'from jq': records.map(pretty).join('\n'),
    joined: records.map((each) => `\uFEFF${pretty([each])}`).join('\r\n\r\n'),
    'joined with no break': records.map((each) => pretty([each])).join(''),
    'UTF-16': utf16(`\uFEFF${windows}`),
    'UTF-16 with no mark': utf16(lines(records)),
    'UTF-16 big-endian': utf16(`\uFEFF${windows}`).swap16(),
    milliseconds: lines(records.map((each) => ({ ...each, time: each.time * 1000 }))),
  };
  for (const [way, file] of Object.entries(saved)) {
    for (const size of [7, 2 ** 16]) expect(await read(file, { size }), way).toEqual(clean);
  }
  const latin = lines([prowlerFinding(), prowlerFinding({ name: 'Café €' })]);
  expect(await read(iconv.encode(latin, 'windows-1252'), { size: 9 })).toEqual(await read(latin));
});

test('only a plain pass is a pass', async () => {
  const statuses = ['PASS', 'FAIL', 'MANUAL', 'ERROR', '', 'Muted (PASS)'];
  expect(
    await verdictsIn([
      ...statuses.map((status) => prowlerFinding({ status, name: `is ${status}` })),
      prowlerFinding({ status: 'PASS', name: 'muted', isMuted: true }),
      ...['PASS', 'FAIL', 'PASS'].map((status) => prowlerFinding({ status, name: 'thrice' })),
    ]),
  ).toEqual('pass fail unanswered unexpected unexpected disabled disabled fail'.split(' '));
  const results = ['Pass', 'Fail', 'Warning', 'N/A', 'No events found', 'Omitted'];
  expect(
    await verdictsIn(scubaReport([...results, 'Incorrect result', 'Error - Test results missing'])),
  ).toEqual('pass fail fail unanswered unanswered disabled disabled unexpected'.split(' '));
  const met = { RequirementMet: true, Criticality: 'Shall' };
  expect(
    await verdictsIn([
      { ...met, PolicyId: 'GWS.CHAT.1.1v1' },
      { ...met, PolicyId: 'GWS.CHAT.2.1v1', NoSuchEvent: true },
      { ...met, PolicyId: 'GWS.CHAT.3.1v1', Criticality: 'Shall/3rd Party' },
      { ...met, PolicyId: '"GWS.CHAT.4.1v0.2"', RequirementMet: 'false' },
    ]),
  ).toEqual(['pass', 'unanswered', 'unanswered', 'fail']);
});

test('a SCuBA report gives its tenant, and its words without their HTML', async () => {
  const { accounts, rules } = await read(pretty(scubaReport(['Fail', 'Warning'], 'GWS.CHAT')));
  expect(accounts).toMatchObject([
    { platform: 'SCUBAGOGGLES', id: 'tenant-1', name: 'Café Müller' },
  ]);
  expect(accounts[0]!.findings[0]!.evidence).toBe('Found: Zoë Łukasz 🔑');
  expect([...rules.values()]).toMatchObject([
    { title: 'Setting "1" SHALL be on.', priority: 2, benchmarks: ['CISA SCuBA: GWS.CHAT.1.1v1'] },
    { priority: 3 },
  ]);
});

test('Nuclei names a target the same in each version, and its secrets are left behind', async () => {
  const old = { host: 'https://me:hunter2@Shop.example.com/', url: undefined, port: undefined };
  const missed = { 'matcher-status': false, 'matched-at': undefined };
  const file = lines([
    nucleiLine(),
    nucleiLine({ ...old, 'matched-at': 'https://shop.example.com/a', 'matcher-name': 'core' }),
    nucleiLine({ ...missed, url: 'https://shop.example.com/other' }),
    nucleiLine({ ...missed, url: 'shop.example.com:8443', error: 'i/o timeout' }),
    nucleiLine({ ...missed, 'template-id': 'never-matched' }),
    { templateID: 'git-config', info: {}, matched: 'https://old.example.com' },
    { 'template-id': 'git-config', info: {} },
  ]);
  const { accounts, rules } = await read(file, { knownRules: new Set(['nuclei:git-config']) });
  expect(accounts[0]!.findings).toMatchObject([
    {
      externalId: 'shop.example.com:443',
      evidence:
        'Matched at https://shop.example.com/.git/config. Matched at https://shop.example.com/a (core).',
    },
    { externalId: 'shop.example.com:443/other', verdict: 'pass' },
    { externalId: 'shop.example.com:8443', verdict: 'unknown' },
    { externalId: 'old.example.com:443', verdict: 'fail' },
    { externalId: 'No target', verdict: 'fail' },
  ]);
  expect([...rules.keys()]).toEqual(['nuclei:git-config']);
  expect(JSON.stringify([...accounts[0]!.assets, accounts])).not.toContain('hunter2');
});

test('long ids fit the API, and stay apart', async () => {
  const long = (end: string) => ({ check: 'c'.repeat(200) + end, name: 'n'.repeat(3000) + end });
  const { rules, accounts } = await read(
    lines([prowlerFinding(long('a')), prowlerFinding(long('b'))]),
  );
  expect([...rules.keys()].map(({ length }) => length)).toEqual([90, 90]);
  expect([...accounts[0]!.assets.keys()].map(({ length }) => length)).toEqual([1000, 1000]);
});

test('one result may not be huge, but a SCuBA report’s raw settings may', async () => {
  const limits = vi.spyOn(RESULT_LIMITS, 'recordMegabytes', 'get').mockReturnValue(0.2 as 32);
  onTestFinished(() => limits.mockRestore());
  const users = Array.from({ length: 10_000 }, () => ({ name: 'x'.repeat(40) }));
  for (const write of [pretty, JSON.stringify]) {
    const { counts } = await read(write({ ...scubaReport(['Pass']), Raw: { users } }));
    expect(counts.pass).toBe(1);
    await expect(read(write(nucleiLine({ users })))).rejects.toThrow('One result is larger than');
  }
});

const good = lines([nucleiLine(), nucleiLine()]);
const report = pretty(scubaReport(['Pass', '']));
const badControl = report.split('\n').findIndex((line) => line.includes('MS.AAD.2.1v1'));

test.each([
  [`${good}{"template-id": oops}\n${good}`, 'line 3: This is not valid JSON.'],
  [utf16(`\uFEFF${good}\n[INF] Scan done`), 'line 4: This is not valid JSON.'],
  [`${good}{"template-id": "cut`, 'line 3: The file is cut short here.'],
  [`[\n${JSON.stringify(prowlerFinding())},`, 'line 2: The file is cut short here.'],
  [
    `${good}${pretty(nucleiLine({ info: 1 }))}`,
    'line 3: The result that starts here has no usable "info".',
  ],
  [lines([nucleiLine({ timestamp: '03/04/2025' })]), 'line 1: "03/04/2025" is not a time'],
  [report, `line ${badControl}: The result that starts here has no usable "result".`],
  [`${good}{"name": "package"}`, 'line 3: This is not a result in a format'],
  ['[\n[]]', 'line 2: This is not a result.'],
  ['CHECK_ID;STATUS\n', 'line 1: This is not valid JSON.'],
  [`{"a":${'['.repeat(200)}`, 'line 1: The JSON is nested more than 100 deep.'],
  [gzipSync(good), 'run.json: This is a compressed file.'],
  ['[]', 'run.json: It holds no results.'],
  ['', 'run.json: It holds no results.'],
])('bad file %# is refused with its place and cause', async (file, message) => {
  await expect(read(file)).rejects.toMatchObject({
    code: 'INVALID_INPUT',
    message: expect.stringContaining(message),
  });
});

describe.skipIf(!existsSync(SAMPLES))('with the shared samples', () => {
  const sample = (name: string) => read(readFileSync(join(SAMPLES, name)));

  test('CISA’s published verdicts have their own totals, and its settings are no verdicts', async () => {
    const gear = await sample('microsoft-365/scubagear-verdicts.json');
    expect(gear.counts).toEqual({ pass: 57, fail: 14 + 13, unknown: 9 });
    expect(gear.accounts[0]!.findings).toHaveLength(93);
    const goggles = await sample('google-workspace/scubagoggles-verdicts.json');
    expect(goggles.counts).toEqual({ pass: 55, fail: 41 + 17, unknown: 18 + 6 });
    expect(goggles.accounts[0]!.findings).toHaveLength(137);
    await expect(sample('microsoft-365/scubagear-export.json')).rejects.toThrow(
      'without its verdicts',
    );
  });
});
