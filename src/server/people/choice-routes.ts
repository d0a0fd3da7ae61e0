import { hideIdentityUser, linkAccount, resetAccountLink } from '../../shared/contract/identity.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import type { Account } from './accounts.ts';
import { readCompanyPeople } from './company-people.ts';
import { requirePerson } from './queries.ts';
import { freshenPeople, refreshPeople } from './refresh.ts';

async function choose(
  db: CompanyDb,
  id: string,
  choice: Partial<Omit<Row<'account_choices'>, 'id'>>,
): Promise<void> {
  await db
    .insertInto('account_choices')
    .values({ id, is_pinned: 0, linked_to: null, is_hidden: 0, last_owner: null, ...choice })
    .onConflict((conflict) => conflict.column('id').doUpdateSet(choice))
    .execute();
}

/** Accounts that were linked through this one stay with the person whom it leaves. */
async function detach(db: CompanyDb, tx: CompanyTransaction, accountId: string): Promise<Account> {
  const { people, choices, deleted } = await readCompanyPeople(tx.server, tx.companyId);
  const person = people.find((each) => each.some(({ id }) => id === accountId)) ?? [];
  const account = person.find(({ id }) => id === accountId);
  if (!account) throw new AppError('NOT_FOUND', 'This account is no longer listed.');
  const [heir, ...others] = person.filter((each) => each !== account);
  if (!heir) return account;
  // The refresh that follows notes again whose each one is. A deleted owner could not be noted again.
  for (const { id } of person) if (!deleted.has(id)) await choose(db, id, { last_owner: null });
  const dependants = [heir, ...others].filter(({ id }) => choices.get(id)?.linked_to === accountId);
  for (const { id } of dependants)
    await choose(db, id, { linked_to: id === heir.id ? null : heir.id });
  return account;
}

async function ownerAfterRefresh(
  db: CompanyDb,
  tx: CompanyTransaction,
  accountId: string,
): Promise<{ userId: string }> {
  const everyone = await refreshPeople(db, tx);
  const owner = everyone.find(({ accounts }) => accounts.some(({ id }) => id === accountId));
  return { userId: owner?.userId ?? accountId };
}

function inWords({ platform, name }: Account): string {
  return `the ${PLATFORM_NAMES[platform]} account ${name}`;
}

const hide = handle(hideIdentityUser, async ({ userId, isHidden }, context) => {
  await freshenPeople(context.services, context.company.id);
  return context.tenant.write(async (db, tx) => {
    const { name, accounts } = await requirePerson(db, userId);
    for (const { id } of accounts) await choose(db, id, { is_hidden: isHidden ? 1 : 0 });
    await refreshPeople(db, tx);
    await context.audit(tx, 'person.changed', isHidden ? `Hid ${name}.` : `Showed ${name} again.`);
    return { success: true } as const;
  });
});

const link = handle(linkAccount, async ({ accountId, userId }, context) => {
  await freshenPeople(context.services, context.company.id);
  return context.tenant.write(async (db, tx) => {
    const owner = userId === null ? null : await requirePerson(db, userId);
    if (owner?.accounts.some(({ id }) => id === accountId)) {
      throw new AppError('CONFLICT', `This account is already ${owner.name}'s.`);
    }
    const account = await detach(db, tx, accountId);
    await choose(db, accountId, {
      is_pinned: 1,
      linked_to: userId,
      ...(owner && { last_owner: null }),
      is_hidden: owner?.isHidden ? 1 : 0,
    });
    const detail = owner
      ? `Linked ${inWords(account)} to ${owner.name}.`
      : `Unlinked ${inWords(account)}.`;
    await context.audit(tx, 'person.changed', detail);
    return ownerAfterRefresh(db, tx, accountId);
  });
});

const reset = handle(resetAccountLink, ({ accountId }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const account = await detach(db, tx, accountId);
    await choose(db, accountId, { is_pinned: 0, linked_to: null });
    await audit(tx, 'person.changed', `Let ${inWords(account)} be joined by its email again.`);
    return ownerAfterRefresh(db, tx, accountId);
  }),
);

export const personChoiceHandlers = [hide, link, reset];
