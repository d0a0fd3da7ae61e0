import type { Row } from '../db/schema.ts';
import { isDirectory, type Account } from './accounts.ts';

export type Choices = ReadonlyMap<string, Row<'account_choices'>>;

/** Someone's accounts. The first names them, and its id is theirs. */
export type Person = readonly [Account, ...Account[]];

export function emailKey(email: string): string {
  return email.trim().normalize('NFC').toLowerCase();
}

function precedence(account: Account): string {
  const kind = isDirectory(account) ? 0 : account.platform === 'AWS' ? 2 : 1;
  return `${kind}${Number(account.isGuest)}${account.id}`;
}

/** Joins by address and alias, in any letter case, and by what admins have said. Never by name. */
export function joinAccounts(
  accounts: readonly Account[],
  choices: Choices,
  deleted: readonly { sourceId: string | null; email: string }[] = [],
): Person[] {
  const parents = new Map(accounts.map(({ id }) => [id, id]));
  const rootOf = (id: string): string => {
    let root = id;
    for (let parent = parents.get(root); parent && parent !== root; parent = parents.get(root)) {
      root = parent;
    }
    parents.set(id, root);
    return root;
  };
  const join = (a: string, b: string): void => void parents.set(rootOf(a), rootOf(b));

  // A leaver's address is often made an alias of a colleague. It still means the leaver.
  const primaries = new Set(
    accounts.map(({ sourceId, emails }) => `${sourceId} ${emailKey(emails[0] ?? '')}`),
  );
  for (const { sourceId, email } of deleted) primaries.add(`${sourceId} ${emailKey(email)}`);
  const holders = new Map<string, string>();
  for (const { id, sourceId, emails } of accounts) {
    const choice = choices.get(id);
    if (choice?.linked_to && parents.has(choice.linked_to)) join(id, choice.linked_to);
    if (choice?.is_pinned) continue;
    for (const [index, email] of emails.map(emailKey).entries()) {
      if (!email.includes('@') || (index > 0 && primaries.has(`${sourceId} ${email}`))) continue;
      const holder = holders.get(email);
      if (holder === undefined) holders.set(email, id);
      else join(id, holder);
    }
  }
  return [...Map.groupBy(accounts, ({ id }) => rootOf(id)).values()].map(
    (own) => own.toSorted((a, b) => (precedence(a) < precedence(b) ? -1 : 1)) as unknown as Person,
  );
}

/** True if one of the facts is; null if that cannot be told. */
export function anyOf(facts: readonly (boolean | null)[]): boolean | null {
  return facts.includes(true) || (facts.includes(null) ? null : false);
}

/** A leaver's invitation as a guest of another directory does not mean that they still work here. */
export function directoryEntries(person: Person): Account[] {
  const listed = person.filter(isDirectory);
  const own = listed.filter(({ isGuest }) => !isGuest);
  return own.length > 0 ? own : listed;
}

/** As their directories have it; without one, as their other accounts do. */
export function isActive(person: Person): boolean | null {
  const listed = directoryEntries(person);
  return anyOf((listed.length > 0 ? listed : person).map((account) => account.isActive));
}
