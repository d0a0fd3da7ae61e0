import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../tests/support/property.ts';
import type { DeviceRecord } from '../../shared/contract/devices.ts';
import { joinRecords } from './join.ts';

/** `D name` is Defender's and `H name` Halcyon's. A third word is the system. */
function record(text: string): DeviceRecord {
  const [letter, name, osPlatform = null] = text.split(' ');
  const platform = letter === 'D' ? 'MICROSOFT_DEFENDER' : 'HALCYON';
  return { id: text, name, platform, detailed_value: { osPlatform } } as DeviceRecord;
}

test.each([
  [
    ['H PC-1 Windows', 'D pc-1.corp.example Windows11'],
    ['D pc-1.corp.example Windows11 + H PC-1 Windows'],
  ],
  [['D mac.corp.example', 'H mac.local'], ['D mac.corp.example + H mac.local']],
  [
    ['D pc.a.example', 'D pc.b.example', 'H pc.b.example'],
    ['D pc.a.example', 'D pc.b.example + H pc.b.example'],
  ],
  [
    ['D db Ubuntu', 'D db Windows10', 'H db Linux'],
    ['D db Ubuntu + H db Linux', 'D db Windows10'],
  ],
])('joins %j', (given, expected) => {
  const joined = joinRecords(given.map(record)).map((each) => each.map(({ id }) => id).join(' + '));
  expect(joined).toEqual(expected);
});

test.each([
  [['H vdi', 'H VDI']],
  [['H vdi', 'H VDI', 'D vdi']],
  [['D pc.a.example', 'D pc.b.example', 'H pc']],
  [['D pc.a.example', 'H pc.b.example']],
  [['D db Ubuntu', 'H db Windows']],
  [['D 10.0.0.1', 'H 10']],
])('keeps %j apart', (given) => {
  expect(joinRecords(given.map(record))).toHaveLength(given.length);
});

test('namesakes are not each compared with every other', () => {
  let looks = 0;
  const desktops = Array.from({ length: 1000 }, (_, index) => ({
    ...record(index % 2 ? 'D vdi' : 'H vdi'),
    get name() {
      looks += 1;
      return 'vdi';
    },
  }));
  expect(joinRecords(desktops)).toHaveLength(1000);
  expect(looks).toBeLessThan(20_000);
});

test('each record is in one computer, never beside one of its platform, in whatever order they come', async () => {
  const text = fc
    .tuple(
      fc.constantFrom('D', 'H'),
      fc.constantFrom('pc', 'PC.a.example', 'pc.b.example', 'db'),
      fc.constantFrom('Windows', 'Ubuntu', 'BeOS'),
    )
    .map((words) => words.join(' '));
  const joined = (texts: string[]) =>
    joinRecords(texts.map(record))
      .map((computer) => computer.map(({ id }) => id))
      .toSorted((a, b) => a.join().localeCompare(b.join()));
  await forAll([fc.uniqueArray(text)], (texts) => {
    const computers = joined(texts);
    expect(computers.flat().toSorted()).toEqual(texts.toSorted());
    expect(computers.filter(([a, b]) => a![0] === b?.[0])).toEqual([]);
    expect(joined(texts.toReversed())).toEqual(computers);
  });
});
