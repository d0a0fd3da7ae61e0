import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../tests/support/property.ts';
import { chooseProxy } from './proxy-rules.ts';

const PROXY = 'http://proxy.example:3128/';
const BOTH = { HTTPS_PROXY: PROXY, HTTP_PROXY: PROXY };
const system = (answer: string) => async () => answer;
const API = new URL('https://api.example.com');

test.each(['localhost', 'a.localhost', '127.0.0.1', '127.9.8.7:80', '[::1]', '[::ffff:127.0.0.1]'])(
  '%s never goes through a proxy',
  async (host) => {
    for (const env of [BOTH, {}]) {
      expect(await chooseProxy(new URL(`https://${host}`), env, system('PROXY p:1'))).toBeNull();
    }
  },
);

test.each([
  ['*', 'api.example.com', true],
  ['other.example, EXAMPLE.com', 'api.example.com', true],
  ['.example.com', 'example.com', true],
  ['*.example.com', 'a.b.example.com', true],
  ['example.com', 'notexample.com', false],
  ['example.com:443', 'example.com', true],
  ['example.com:8443', 'example.com', false],
  ['192.0.2.0/24', '192.0.2.7', true],
  ['192.0.2.0/24 192.0.2.0/99 x/y', '198.51.100.7', false],
  ['2.7', '192.0.2.7', false],
  ['2001:db8::1', '[2001:db8::1]', true],
  ['2001:db8::/32', '[2001:db8::1]', true],
])('NO_PROXY=%s exempts %s: %s', async (NO_PROXY, host, isExempt) => {
  const chosen = await chooseProxy(new URL(`https://${host}`), { ...BOTH, NO_PROXY });
  expect(chosen).toBe(isExempt ? null : PROXY);
});

test('each scheme has its variable, which comes before the system', async () => {
  const env = { https_proxy: 'proxy.example:3128' };
  expect(await chooseProxy(API, env, system('PROXY p:1'))).toBe(PROXY);
  expect(await chooseProxy(new URL('http://example.com'), env)).toBeNull();
});

test.each([
  ['DIRECT', null],
  ['PROXY proxy.example:3128; DIRECT', PROXY],
  ['SOCKS5 s.example:1080;HTTPS proxy.example:443', 'https://proxy.example/'],
  ['SOCKS5 s.example:1080; DIRECT', null],
])("the system's %s is %s", async (answer, proxy) => {
  expect(await chooseProxy(API, {}, system(answer))).toBe(proxy);
});

test('a proxy that cannot be used is an error, never a direct request', async () => {
  await expect(chooseProxy(API, {}, system('SOCKS5 s:1'))).rejects.toThrow('not an HTTP proxy');
  const refused = chooseProxy(API, { HTTPS_PROXY: 'socks5://me:hunter2@s:1' });
  await expect(refused).rejects.toThrow(/^HTTPS_PROXY must be(?!.*hunter2)/);
});

test('NO_PROXY covers a name and its subdomains, and no name that only ends like it', async () => {
  await forAll(
    [
      fc.stringMatching(/^[a-z]{1,8}\.example$/),
      fc.constantFrom('', '.', '*.'),
      fc.constantFrom(',', ' ', ', '),
    ],
    async (name, lead, comma) => {
      const env = {
        HTTPS_PROXY: 'proxy.test',
        NO_PROXY: `other.test${comma}${lead}${name.toUpperCase()}`,
      };
      const hosts = [name, `a.${name}`, `a${name}`, `${name}.test`];
      const chosen = await Promise.all(
        hosts.map((host) => chooseProxy(new URL(`https://${host}`), env)),
      );
      expect(chosen.map((proxy) => proxy === null)).toEqual([true, true, false, false]);
    },
  );
});
