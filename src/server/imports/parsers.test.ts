import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll, textOf } from '../../../tests/support/property.ts';
import { markup } from '../../shared/export/markup.ts';
import { htmlText } from './formats/html-text.ts';
import { readRecords } from './json-records.ts';
import { timeOf } from './result.ts';
import { utf8Chunks } from './utf8-chunks.ts';

test('records come back whole as a list or as lines, in either encoding, wherever chunks end', async () => {
  const records = fc.array(
    fc.record({
      name: textOf('a', 'é', '😀', '"', '\n', '}', ']'),
      tags: fc.array(fc.record({ id: fc.nat() }), { maxLength: 2 }),
    }),
    { minLength: 1, maxLength: 12 },
  );
  await forAll(
    [records, fc.boolean(), fc.constantFrom('utf8', 'utf16le'), fc.integer({ min: 30, max: 700 })],
    async (given, isList, encoding, size) => {
      const text = isList
        ? JSON.stringify(given, null, 1)
        : given.map((each) => JSON.stringify(each)).join('\r\n');
      const bytes = Buffer.from(`\uFEFF${text}`, encoding);
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const read: unknown[] = [];
      await readRecords(utf8Chunks(Readable.from(chunks)), (record) => read.push(record));
      expect(read).toEqual(given);
    },
  );
});

test('a time reads the same in each way that tools write it, and as UTC with no zone', async () => {
  const date = fc.date({
    min: new Date('2015-01-01'),
    max: new Date('2025-01-01'),
    noInvalidDate: true,
  });
  await forAll(
    [date, fc.constantFrom('T', ' '), fc.constantFrom('', 'Z', '+00:00', ' +0000')],
    (at, joint, zone) => {
      expect(timeOf(at.toISOString().replace('T', joint).replace('Z', zone))).toBe(at.getTime());
    },
  );
});

test('HTML gives its words, and none of its tags', async () => {
  await forAll([fc.array(textOf('a', '<b>', '&', '"').filter(Boolean))], (words) => {
    const { source } = markup`<ul>${words.map((word) => markup`<li><i>${word}</i>`)}</ul>`;
    expect(htmlText(source)).toBe(words.join(' '));
  });
});
