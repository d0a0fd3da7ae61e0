import { z } from 'zod';
import { saveRows } from '../db/batches.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { isDirectory, type Account } from './accounts.ts';
import { directoryEntries, type Choices, type Person } from './join.ts';

const lastOwner = z.object({
  id: z.string(),
  sourceId: z.string().nullable(),
  email: z.string(),
  isGuest: z.boolean(),
});

/** The directory account that another account was last joined to. */
export type LastOwner = z.output<typeof lastOwner>;

/** By the id of the account that each left behind. */
export type DeletedOwners = ReadonlyMap<string, LastOwner>;

const ownerColumn = jsonColumn(lastOwner);

/** A directory that has been disconnected has deleted nobody. */
export function findDeletedOwners(
  accounts: readonly Account[],
  choices: Choices,
  directories: readonly Row<'sources'>[],
): DeletedOwners {
  const listed = new Set(accounts.map(({ id }) => id));
  return new Map(
    accounts.flatMap(({ id }) => {
      const stored = choices.get(id)?.last_owner;
      if (!stored) return [];
      const owner = ownerColumn.read(stored);
      const isConnected = directories.some((source) => source.id === owner.sourceId);
      return isConnected && !listed.has(owner.id) ? [[id, owner]] : [];
    }),
  );
}

/** Being a guest of another directory does not make up for it. */
export function wasDeleted(person: Person, deleted: DeletedOwners): boolean {
  const entries = directoryEntries(person);
  return person.some(({ id }) => {
    const owner = deleted.get(id);
    return owner !== undefined && entries.every(({ isGuest }) => isGuest && !owner.isGuest);
  });
}

/** Notes whose each account is, for when the directory no longer says. */
export async function rememberOwners(
  db: CompanyDb,
  people: readonly Person[],
  choices: Choices,
  deleted: DeletedOwners,
): Promise<void> {
  const changed = people.flatMap((person) => {
    const [entry] = directoryEntries(person);
    const others = person.filter((account) => !isDirectory(account));
    if (!entry || others.length === 0 || wasDeleted(person, deleted)) return [];
    const { id, sourceId, emails, isGuest } = entry;
    const last_owner = ownerColumn.write({ id, sourceId, email: emails[0] ?? '', isGuest });
    return others.flatMap((account): Row<'account_choices'>[] => {
      const choice = choices.get(account.id);
      if (choice?.last_owner === last_owner) return [];
      const { is_pinned = 0, linked_to = null, is_hidden = 0 } = choice ?? {};
      return [{ id: account.id, is_pinned, linked_to, is_hidden, last_owner }];
    });
  });
  await saveRows(db, 'account_choices', changed);
}
