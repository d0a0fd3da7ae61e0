import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Account } from './accounts.ts';
import { isActive, joinAccounts } from './join.ts';

const account = (id: string, sourceId: string, ...emails: string[]) =>
  ({ id, sourceId, emails, platform: sourceId, name: 'Same Name', isGuest: false }) as Account;

const groups = (accounts: Account[]) =>
  joinAccounts(accounts, new Map())
    .map((person) => person.map(({ id }) => id).join('+'))
    .toSorted();

test("a leaver's address that became a colleague's alias still means the leaver", () => {
  expect(
    groups([
      account('boss', 'MS365', 'boss@example.com', 'lee@example.com'),
      account('lee', 'MS365', 'lee@example.com'),
      account('chat', 'SLACK', 'Lee@Example.com'),
    ]),
  ).toEqual(['boss', 'lee+chat']);
});

test('a leaver who is still a guest of another directory has left', () => {
  const own = { ...account('own', 'GWS'), isActive: false };
  const guest = { ...account('guest', 'MS365'), isActive: true, isGuest: true };
  expect([isActive([own, guest]), isActive([guest])]).toEqual([false, true]);
});

test('accounts without an address join nobody', () => {
  expect(groups([account('a', 'AWS'), account('b', 'AWS', ''), account('c', 'SLACK', '')])).toEqual(
    ['a', 'b', 'c'],
  );
});

test('the order of the accounts changes nothing', async () => {
  const address = fc.constantFrom(
    'a@x.example',
    'A@x.example',
    'b@x.example',
    'c@x.example',
    'd@x.example',
  );
  const specs = fc.array(
    fc.tuple(fc.constantFrom('MS365', 'GWS', 'SLACK'), fc.array(address, { maxLength: 3 })),
  );
  await fc.assert(
    fc.property(specs, (list) => {
      const accounts = list.map(([source, emails], index) =>
        account(String(index), source, ...emails),
      );
      expect(groups(accounts.toReversed())).toEqual(groups(accounts));
    }),
    { seed: 3 },
  );
});
