import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { forAll } from '../../../tests/support/property.ts';
import { readLearnerList } from './learner-list.ts';

test('a staff list reads the same with any separator, encoding and order of columns', async () => {
  const names = fc.array(fc.constantFrom('Ada Byron', 'Zoë Ng', 'Lee, Sam', 'Bo "B" Li'), {
    minLength: 1,
  });
  await forAll(
    [
      names,
      fc.shuffledSubarray([0, 1, 2], { minLength: 3 }),
      fc.constantFrom(',', ';', '\t'),
      fc.constantFrom('utf8', 'utf16le', 'latin1'),
    ],
    (given, order, delimiter, encoding) => {
      const people = given.map((name, at) => ({ name, email: `p${at}@example.com` }));
      const rows = [
        ['Full name', 'Work E-mail', 'Manager'],
        ...people.map(({ name, email }) => [name, email, 'boss@example.com']),
      ];
      const text = stringify(
        rows.map((row) => order.map((at) => row[at])),
        { delimiter },
      );
      expect(readLearnerList(Buffer.from(text, encoding), 'staff.csv')).toEqual({
        people,
        skipped: [],
      });
    },
  );
});
