import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyText, forAll, textOf } from '../../../../tests/support/property.ts';
import { parseDmarc } from './dmarc.ts';
import { parseServer } from './dns/servers.ts';
import { quoted } from './quoted.ts';
import { parsePolicy } from './reads/mta-sts.ts';
import { parseSpf } from './spf/record.ts';
import { tagsOf } from './tag-list.ts';

const space = fc.constantFrom('', ' ', '\t', '  ');
const spfTerm = fc.tuple(
  fc.constantFrom('', '+', '-', '~', '?'),
  fc.oneof(
    fc.constantFrom(
      'all',
      'A',
      'mx/24',
      'a:h.example//64',
      'ptr',
      'INCLUDE:_spf.example',
      'exists:%{ir}.%{d}',
    ),
    fc.tuple(fc.ipV4(), fc.nat(32)).map(([address, bits]) => `ip4:${address}/${bits}`),
    fc.ipV6().map((address) => `ip6:${address}`),
  ),
);

test('SPF keeps good terms in order, and one bad term anywhere spoils the record', async () => {
  const bad = fc.constantFrom(
    'ip4:192.0.2.1/33',
    'include',
    'al',
    'all:x',
    'a:%{z}.example',
    '--all',
    'mx:nodots',
  );
  await forAll([fc.array(spfTerm), bad, fc.nat()], (terms, badTerm, place) => {
    const texts = terms.map((parts) => parts.join(''));
    expect(parseSpf(`v=spf1 ${texts.join('  ')}`)).toMatchObject({
      terms: terms.map(([sign], at) => ({ text: texts[at], qualifier: sign || '+' })),
    });
    const spoiled = texts.toSpliced(place % (texts.length + 1), 0, badTerm);
    expect(parseSpf(`v=spf1 ${spoiled.join(' ')}`)).toEqual({ badTerm });
  });
});

test('tags are read whatever the spacing, and a value keeps its equals signs', async () => {
  const tag = fc.tuple(fc.stringMatching(/^[a-z]{1,4}$/), textOf('A', 'b', '=', '+', '/'));
  await forAll([fc.array(tag), space], (tags, gap) => {
    const record = tags.map(([name, value]) => ['', name.toUpperCase(), '=', value, ';'].join(gap));
    expect(tagsOf(record.join(''))).toEqual(tags);
  });
});

test('DMARC reads the same in any order and case, and ignores tags that it does not know', async () => {
  const policy = fc.constantFrom('none', 'quarantine', 'reject');
  const order = fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 });
  await forAll([policy, policy, fc.nat(100), order, space], (p, sp, pct, places, gap) => {
    const tags = [
      `p=${p.toUpperCase()}`,
      `SP=${sp}`,
      `pct=${pct}`,
      'new=1',
      `rua=mailto:a@b.example,${gap}mailto:c@d.example!10m`,
    ];
    expect(parseDmarc(['v=DMARC1', ...places.map((at) => tags[at])].join(`;${gap}`))).toEqual({
      p,
      sp,
      pct,
      isTesting: false,
      reportsTo: ['a@b.example', 'c@d.example'],
    });
  });
});

test('a misspelt DMARC policy is never an enforced one', async () => {
  await forAll(
    [
      textOf('reject', 'quarantine', 'x', ',', '"'),
      fc.constantFrom('', '; rua=mailto:a@b.example'),
    ],
    (p, rest) => {
      const parsed = parseDmarc(`v=DMARC1; p=${p}${rest}`);
      expect('p' in parsed && parsed.p !== 'none').toBe(p === 'reject' || p === 'quarantine');
    },
  );
});

test('an MTA-STS policy needs its three fields, in any order and with either line end', async () => {
  const needed = ['version: STSv1', 'mode: enforce', 'max_age:86400 '];
  await forAll(
    [
      fc.shuffledSubarray([...needed, 'mx: MX.example.', 'new: 1'], { minLength: 3 }),
      fc.constantFrom('\n', '\r\n'),
    ],
    (lines, end) => {
      const hosts = lines.includes('mx: MX.example.') ? ['mx.example'] : [];
      expect(parsePolicy(lines.join(end) + end)).toEqual(
        needed.every((line) => lines.includes(line))
          ? { mode: 'enforce', hosts }
          : { problem: expect.any(String) },
      );
    },
  );
});

test('a DNS server is read with its port, if that is one', async () => {
  await forAll([fc.oneof(fc.ipV4(), fc.ipV6(), fc.domain()), fc.nat(80_000)], (host, port) => {
    expect(parseServer(host)).toEqual({ host, port: 53 });
    expect(parseServer(`${host.includes(':') ? `[${host}]` : host}:${port}`)).toEqual(
      port > 0 && port < 65_536 ? { host, port } : undefined,
    );
  });
});

test('a stranger’s text is quoted short and printable', async () => {
  await forAll([anyText, fc.nat(40)], (text, times) =>
    expect(quoted(text.repeat(times))).toMatch(/^"[ -~]{0,200}…?"$/),
  );
});
