import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDomain } from './domain-name.ts';

test.each([
  ['Example.COM', 'example.com'],
  ['  example.com.\n', 'example.com'],
  ['https://News.Example.com:8443/a@b.org?c=d e#f', 'news.example.com'],
  ['example.com/pricing', 'example.com'],
  ['ada@example.com', 'example.com'],
  ['@example.com', 'example.com'],
  ['mailto:ada@example.com?subject=Hi', 'example.com'],
  ['Lovelace, Ada <ada@example.com>', 'example.com'],
  ['Bücher.example', 'xn--bcher-kva.example'],
  ['例え。テスト', 'xn--r8jz45g.xn--zckzah'],
  ['notonmicrosoft.com', 'notonmicrosoft.com'],
  ['123.example', '123.example'],
])('%j is %s', (typed, domain) => {
  expect(parseDomain(typed)).toEqual({ domain });
});

test.each([
  [' ', 'Enter a domain'],
  ['192.0.2.1', 'IP address'],
  ['http://0xc0.0.2.1/', 'IP address'],
  ['2001:db8::1', 'IP address'],
  ['https://[2001:db8::1]:443/', 'IP address'],
  ['localhost', 'whole domain'],
  ['example.com example.org', 'one domain'],
  ['a@example.com,b@example.org', 'one domain'],
  ['example..com', 'not a domain'],
  ['-a.example.com', 'not a domain'],
  ['*.example.com', 'not a domain'],
  ['_dmarc.example.com', 'not a domain'],
  ['ada@', 'not a domain'],
  [`${'a'.repeat(64)}.com`, 'too long'],
  [`${'abcdefghi.'.repeat(25)}example`, 'too long'],
  ['Contoso.mail.OnMicrosoft.com', 'Microsoft runs the DNS'],
  ['example.org.test-google-a.com', 'Google runs the DNS'],
])('%j is refused', (typed, problem) => {
  expect(parseDomain(typed)).toEqual({ problem: expect.stringContaining(problem) });
});

test('whatever is accepted is plain ASCII, and is accepted again unchanged', async () => {
  const typed = fc.oneof(fc.string({ unit: 'grapheme' }), fc.webUrl(), fc.emailAddress());
  const isStable = (text: string) => {
    const parsed = parseDomain(text);
    if ('problem' in parsed) return;
    expect(parsed.domain).toMatch(/^[a-z0-9.-]+$/);
    expect(parseDomain(parsed.domain)).toEqual(parsed);
  };
  await fc.assert(fc.property(typed, isStable), { seed: 1 });
});
