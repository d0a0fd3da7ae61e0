import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../tests/support/property.ts';
import { classOfAddress, isPublicAddress } from './address-guard.ts';

test.each(['93.184.215.14', '172.32.0.1', '2606:2800:21f:cb07::1'])('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test.each(
  [
    ['0.0.0.0', '10.1.2.3', '100.64.0.1', '127.9.9.9', '169.254.1.1', '172.31.0.1'],
    ['192.0.0.1', '192.0.2.1', '192.168.0.1', '198.18.0.1', '224.0.0.1', '255.255.255.255'],
    ['::', '::1', 'fd00::1', 'fe80::1', 'fec0::1', 'ff02::1', '2001:db8::1'],
    ['::ffff:10.0.0.1', '::ffff:93.184.215.14', '::10.0.0.1', '64:ff9b::a00:1', '2002:a00:1::'],
    ['0x5d.184.215.14', '1572394766', 'a.example', ''],
  ].flat(),
)('%j is refused', (address) => {
  expect(isPublicAddress(address)).toBe(false);
});

test('an IPv4 address is never public inside an IPv6 one, nor in a private range', async () => {
  await forAll(
    [
      fc.ipV4(),
      fc.constantFrom('::ffff:', '64:ff9b::', '::'),
      fc.constantFrom('10.1', '127.0', '172.31', '192.168'),
    ],
    (address, wrapper, start) => {
      expect(classOfAddress(wrapper + address)).toBe('forbidden');
      expect(classOfAddress(address.replace(/^\d+\.\d+/, start))).toBe('private');
    },
  );
});

// What is only private can be allowed by an operator, and what is forbidden never is.
test.each([
  ['100.64.0.1', 'private'],
  ['fd00::1', 'private'],
  ['100.100.100.200', 'forbidden'],
  ['168.63.129.16', 'forbidden'],
  ['fd00:ec2::254', 'forbidden'],
  ['fd00:c1::a9fe:a9fe', 'forbidden'],
  ['fd00:42::42', 'forbidden'],
  ['fd20:ce::254', 'forbidden'],
  ['4000::1', 'forbidden'],
])('%s is %s', (address, kind) => {
  expect(classOfAddress(address)).toBe(kind);
});
