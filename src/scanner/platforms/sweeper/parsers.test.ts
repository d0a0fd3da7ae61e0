import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, textOf } from '../../../../tests/support/property.ts';
import { limitsFraming, scriptLoophole } from './csp.ts';
import { endOfLife } from './end-of-life.ts';
import { answerIn } from './net/hello.ts';
import type { Reply } from './net/http.ts';
import type { Site } from './net/site.ts';
import { readCookies } from './reads/cookies.ts';
import { maxAgeOf } from './rules/transport.ts';

const inAnyCase = fc.constantFrom(
  (text: string) => text,
  (text: string) => text.toUpperCase(),
);

test('a script policy is judged by its first script-src, whatever stands around it', async () => {
  const sources = fc.shuffledSubarray([
    "'self'",
    "'unsafe-inline'",
    "'nonce-abc'",
    "'strict-dynamic'",
    'https:',
    '*.cdn.example',
  ]);
  const others = fc.shuffledSubarray([
    "default-src 'none'",
    'img-src *',
    '',
    "style-src 'unsafe-inline'",
  ]);
  await forAll([sources, others, inAnyCase], (given, before, cased) => {
    const has = (word: string) => given.some((source) => source.includes(word));
    const isLoose =
      !has('strict-dynamic') && (has('https:') || (has('unsafe-inline') && !has('nonce')));
    const policy = cased(
      [...before, `script-src  ${given.join(' ')}`, "script-src 'none'"].join(' ; '),
    );
    expect(scriptLoophole(policy) !== null).toBe(isLoose);
    expect(limitsFraming(policy)).toBeUndefined();
    expect(limitsFraming(`${policy};frame-ancestors ${given.join(' ')}`)).toBe(!has('https:'));
  });
});

test('HSTS gives its age in any order and case, and none if a directive comes twice', async () => {
  await forAll(
    [
      fc.nat(),
      fc.constantFrom('', '"'),
      fc.shuffledSubarray(['preload', 'includeSubDomains', '']),
      inAnyCase,
    ],
    (age, quote, others, cased) => {
      const header = cased(
        others.toSpliced(age % 3, 0, `max-age=${quote}${age}${quote}`).join('; '),
      );
      expect([
        maxAgeOf(header),
        maxAgeOf(`${header};max-age=1`),
        maxAgeOf(others.join(';')),
      ]).toEqual([age, null, null]);
    },
  );
});

test('a cookie’s flags come from its attributes, and never from its value', async () => {
  const attributes = fc.shuffledSubarray(['Secure', 'HttpOnly', 'SameSite=Lax', 'Path=/secure']);
  await forAll(
    [textOf('secure', 'httponly', '=', ',', ' '), attributes, inAnyCase],
    (value, given, cased) => {
      const headers = { 'set-cookie': [[`id=${value}`, ...given.map(cased)].join('; ')] };
      const reply: Reply = {
        url: new URL('https://a.example'),
        status: 200,
        headers,
        body: '',
        ending: 'whole',
        redirect: null,
      };
      expect(readCookies({} as Site, { hops: [reply], last: reply })).toEqual([
        {
          name: 'id',
          isOverHttps: true,
          isSecure: given.includes('Secure'),
          isHttpOnly: given.includes('HttpOnly'),
          sameSite: given.includes('SameSite=Lax') ? 'lax' : null,
        },
      ]);
    },
  );
});

test('a server’s hello reads the same however it is cut into records, and only once it is whole', async () => {
  await forAll(
    [fc.nat(0xffff), fc.nat(32), fc.integer({ min: 1, max: 90 }), fc.nat()],
    (suite, idLength, size, cut) => {
      const hello = [
        3,
        1,
        ...Buffer.alloc(32),
        idLength,
        ...Buffer.alloc(idLength),
        suite >> 8,
        suite & 0xff,
        0,
      ];
      const messages = [2, 0, 0, hello.length, ...hello, 14, 0, 0, 0];
      const records: number[] = [];
      while (messages.length > 0) {
        const body = messages.splice(0, size);
        records.push(22, 3, 1, 0, body.length, ...body);
      }
      expect(answerIn(Buffer.from(records))).toEqual({ version: 0x0301, suite });
      expect(
        answerIn(Buffer.from(records.slice(0, 1 + (cut % (records.length - 1))))),
      ).toBeUndefined();
    },
  );
});

test('versions are compared by number, so 3.10 outlives 3.9', async () => {
  await forAll([fc.nat(20), fc.nat(30)], (minor, patch) => {
    const ended = endOfLife(
      { product: 'Python', version: `3.${minor}.${patch}` },
      Date.parse('2026-01-01'),
    );
    expect(ended !== undefined).toBe(minor < 10);
  });
});
