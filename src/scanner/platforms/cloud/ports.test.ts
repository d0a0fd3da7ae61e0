import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { admitsInternet, internetFamilies } from './addresses.ts';
import { leftOpen, portRanges, servicesIn } from './ports.ts';

test.each([
  [['0.0.0.0/0'], ['ipv4']],
  [['::/0'], ['ipv6']],
  [
    ['2000::/3', '0.0.0.0/1', '128.0.0.0/1'],
    ['ipv4', 'ipv6'],
  ],
  [['1.0.0.0-255.255.255.254'], ['ipv4']],
  [['0.0.0.0/1'], []],
  [['0.0.0.0-8.8.8.7', '8.8.8.9-255.255.255.255'], []],
  [['0.0.0.0-0.0.0.0', '0.0.0.0', '10.0.0.0/8'], []],
  [['virtualnetwork', 'storage.west-europe', ''], []],
  [[], []],
])('%j is the whole internet in %j', (ranges, families) => {
  expect(internetFamilies(ranges)).toEqual(families);
});

test.each([
  [['1.1.1.1-255.255.255.255'], true],
  [['0.0.0.0-8.8.8.7', '8.8.8.9-255.255.255.255'], true],
  [['2.0.0.0-255.255.255.255'], false],
  [['255.255.255.255-0.0.0.0'], false],
  [['198.51.100.0/24', '2001:db8::/32'], false],
])('whether allowing %j admits the internet: %s', (ranges, isOpen) => {
  expect(admitsInternet(ranges)).toBe(isOpen);
});

test('a deny rule that leaves out a few addresses closes nothing', () => {
  const nearlyAll = { sources: ['1.1.1.1-255.255.255.255'], ports: portRanges('tcp', ['22']) };
  expect(leftOpen(nearlyAll, [nearlyAll])).toEqual(nearlyAll.ports);
});

test('a port is left open exactly when it is allowed and no deny rule holds it', async () => {
  const port = fc.integer({ min: 0, max: 30 });
  const ranges = fc.array(
    fc.tuple(port, port).map((ends) => ends.toSorted((a, b) => a - b)),
    { maxLength: 4 },
  );
  const traffic = (list: number[][]) => ({
    sources: ['0.0.0.0/0'],
    ports: portRanges(
      'tcp',
      list.map((ends) => ends.join('-')),
    ),
  });
  await fc.assert(
    fc.asyncProperty(ranges, ranges, port, async (allowed, denied, wanted) => {
      const holds = (list: number[][]) =>
        list.some(([from, to]) => from! <= wanted && wanted <= to!);
      const open = leftOpen(traffic(allowed), [traffic(denied)]);
      expect(servicesIn(open, { protocol: 'TCP', names: { [wanted]: 'it' } }).length > 0).toBe(
        holds(allowed) && !holds(denied),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
