import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, typedAddress } from '../../../tests/support/property.ts';
import { isUnencrypted, serverAddress } from './server-address.ts';

test.each([
  [' Parapet.Example.com ', 'https://parapet.example.com', false],
  ['parapet.example.com:8443/dashboard?x=1', 'https://parapet.example.com:8443', false],
  ['HTTPS://parapet.example.com:443/', 'https://parapet.example.com', false],
  ['localhost:7273', 'http://localhost:7273', false],
  ['[::1]:7273', 'http://[::1]:7273', false],
  ['http://127.0.0.1:7273/#setup=abc', 'http://127.0.0.1:7273', false],
  ['http://parapet.example', 'http://parapet.example', true],
  ['http://127.0.0.1.example', 'http://127.0.0.1.example', true],
])('%s is %s, unencrypted on a network: %s', (typed, origin, isOpen) => {
  expect(serverAddress.parse(typed)).toBe(origin);
  expect(isUnencrypted(origin)).toBe(isOpen);
});

test.each([
  ['', 'required'],
  ['two words', 'such as'],
  ['file:///data', 'such as'],
  ['me:secret@parapet.example', 'password'],
])('refuses "%s"', (typed, message) => {
  expect(serverAddress.safeParse(typed).error?.issues[0]?.message).toContain(message);
});

test('whatever is accepted is an origin, and unencrypted only if it was typed so', async () => {
  await forAll([typedAddress], (typed) => {
    const { data: origin } = serverAddress.safeParse(typed);
    fc.pre(origin !== undefined);
    expect(new URL(origin).origin).toBe(origin);
    expect(isUnencrypted(origin) && !typed.includes('http://')).toBe(false);
  });
});
