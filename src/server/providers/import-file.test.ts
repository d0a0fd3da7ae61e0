import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { AppError } from '../app-error.ts';
import { readClientList } from './import-file.ts';

const read = (content: string | Buffer, fileName = 'clients.csv') =>
  readClientList(Buffer.from(content), fileName).rows;

const ENCODINGS = [
  ['utf8', false],
  ['utf8', true],
  ['utf16le', true],
  ['utf16le', false],
  ['utf16be', true],
  ['windows-1252', false],
] as const;

const WORDS = [
  'Acme',
  'Müller',
  'Café',
  'O’Neil',
  '€uro',
  'Ltd,',
  '"Best"',
  'A;B',
  'X|Y',
  '& Co',
  '3M',
];

test('a list reads the same however it was saved', async () => {
  const client = fc.record({
    name: fc
      .array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 })
      .map((words) => `${words.join(' ')} Inc`),
    adminEmail: fc.option(
      fc.nat(99).map((number) => `it${number}@example.com`),
      { freq: 3 },
    ),
  });
  const saving = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    record_delimiter: fc.constantFrom('\n', '\r\n', '\r'),
    quoted: fc.boolean(),
    encoding: fc.constantFrom(...ENCODINGS),
    header: fc.constantFrom(
      ['Name', 'Email'],
      ['COMPANY NAME', 'ADMIN_EMAIL'],
      ['client', 'E-mail address'],
      ['Kunde', 'E-Mail'],
    ),
    title: fc.constantFrom([], [['Clients']], [['Our clients, March'], []], [['Clients', '']]),
    isSwapped: fc.boolean(),
    hasEmptyRows: fc.boolean(),
    declaresSeparator: fc.boolean(),
  });
  await fc.assert(
    fc.property(fc.array(client, { minLength: 1, maxLength: 8 }), saving, (clients, how) => {
      const { delimiter, record_delimiter, quoted, encoding } = how;
      const table = [how.header, ...clients.map(({ name, adminEmail }) => [name, adminEmail ?? ''])]
        .map((row) => (how.isSwapped ? row.toReversed() : row))
        .flatMap((row) => (how.hasEmptyRows ? [row, ['', '']] : [row]));
      const text =
        (how.declaresSeparator ? `sep=${delimiter}${record_delimiter}` : '') +
        stringify([...how.title, ...table], { delimiter, record_delimiter, quoted });
      const rows = read(iconv.encode(text, encoding[0], { addBOM: encoding[1] }));
      expect(rows).toEqual(
        clients.map((each, index) => ({
          ...each,
          row: how.title.length + 1 + (index + 1) * (how.hasEmptyRows ? 2 : 1),
          problem: null,
        })),
      );
    }),
    { seed: 3, numRuns: 400 },
  );
});

test('any text is either read or refused with a cure', async () => {
  const piece = fc.constantFrom(
    ',',
    ';',
    '"',
    '\n',
    '\r',
    '\t',
    ' ',
    'name',
    'email',
    'a@b.c',
    'é',
    'sep=',
    '\0',
  );
  const outcome = (text: string) => {
    try {
      return read(text).length > 0;
    } catch (error) {
      return error instanceof AppError;
    }
  };
  await fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30 }), (text) => {
      expect(outcome(text)).toBe(true);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test.each([
  ['Acme, Inc.\nBeta, LLC', 'Acme, Inc./ Beta, LLC/'],
  ['Clients\nAcme,Inc.\nBeta', 'Acme,Inc./ Beta/'],
  ['Acme;it@acme.example\nBeta;', 'Acme/it@acme.example Beta/'],
  ['7,it@acme.example,Acme\n8,,Beta', 'Acme/it@acme.example Beta/'],
  ['March\n\nAcme, it@acme.example\nBeta, n/a', 'Acme/it@acme.example Beta/'],
  ['Name,Company,Contact email\nPat,Acme,Pat <pat@acme.example>', 'Acme/pat@acme.example'],
  ['Name,Billing email\nAcme,bills@acme.example', 'Acme/'],
  ['Name,Email\nAcme,\nName,Email\nBeta,\nTotal: 2,', 'Acme/ Beta/'],
  ['Name,Email\n"Acme\nNorth" ,mailto:it@acme.example', 'Acme North/it@acme.example'],
  ['Acme\nBeta\nBusiness\nGamma', 'Acme/ Beta/ Business/ Gamma/'],
])('%j holds %s', (text, clients) => {
  expect(
    read(text)
      .map(({ name, adminEmail }) => `${name}/${adminEmail ?? ''}`)
      .join(' '),
  ).toBe(clients);
});

test('a name that an unquoted separator cut short is not imported', () => {
  expect(read('Email,Name\n,Acme, Inc.')[0]!.problem).toMatch(/more cells than the header/);
});

test.each([
  ['Name\nAcme', 'Clients.XLSX', 'Clients.XLSX is a workbook, not a CSV file.'],
  ['PK\x03\x04', 'a.csv', 'a.csv is a workbook, not a CSV file.'],
  ['%PDF-1.7', 'a.pdf', 'a.pdf is not a text file.'],
  ['', 'a.csv', 'a.csv lists no clients.'],
  ['Name,Email\n,\n', 'a.csv', 'a.csv lists no clients.'],
  ['it@acme.example', 'a.csv', 'a.csv has no column of names.'],
  ['Name,Email\nAcme,\n"Beta,\nGamma,', 'a.csv', 'Row 3 of a.csv has a quote'],
  ['Acme\n'.repeat(1001), 'a.csv', 'a.csv has 1001 rows.'],
  ['a'.repeat(2 ** 20 + 1), 'a.csv', 'a.csv is larger than 1 MB.'],
])('refusal %# names its cause', (text, fileName, message) => {
  expect(() => read(text, fileName)).toThrow(message);
});
