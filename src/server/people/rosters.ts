import { z } from 'zod';
import type { PersonAccount } from '../../scanner/engine/people.ts';
import { platformOf } from '../../scanner/platforms/registry.ts';
import { batches, saveRows } from '../db/batches.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { assetId } from '../ids.ts';
import { storable, type Scan } from '../store/scan.ts';
import { storedFacts } from './accounts.ts';

export const domainsColumn = jsonColumn(z.array(z.string()));

const UNREAD = {
  isActive: null,
  isAdmin: null,
  hasMfa: null,
  lastSeenAt: null,
  passwordSetAt: null,
  hasKeys: null,
} satisfies Partial<PersonAccount>;

/** A recheck reads only what one rule needs, and says nothing of the rest. */
function withRecheck(stored: PersonAccount, rechecked: PersonAccount | undefined): PersonAccount {
  const facts = Object.entries(rechecked ?? {});
  return {
    ...stored,
    ...Object.fromEntries(facts.filter(([name, fact]) => name in UNREAD && fact !== null)),
  };
}

function toStore(
  stored: readonly PersonAccount[],
  listed: readonly PersonAccount[] | null,
  { recheck }: Scan,
): PersonAccount[] {
  if (recheck) {
    const byId = new Map(listed?.map((account) => [account.externalId, account]));
    return stored.map((account) => withRecheck(account, byId.get(account.externalId)));
  }
  // A listing that failed removes nobody, and vouches for nobody either.
  if (listed === null) return stored.map((account) => ({ ...account, ...UNREAD }));
  return listed.map((account) => ({
    ...account,
    name: storable(account.name),
    emails: account.emails.map(storable),
  }));
}

/**
 * Follows the assets, which are stored first: a recheck may have found an account deleted, and a
 * scan leaves alone what a recheck has read since it began.
 */
async function withLaterNews(
  db: CompanyDb,
  stored: readonly PersonAccount[],
  accounts: readonly PersonAccount[],
  { sourceId, startedAt }: Scan,
): Promise<PersonAccount[]> {
  const rows = await db
    .selectFrom('assets')
    .select(['external_id', 'is_gone'])
    .where('source_id', '=', sourceId)
    .where((eb) => eb.or([eb('is_gone', '=', 1), eb('observed_at', '>', startedAt)]))
    .execute();
  const isGone = new Map(rows.map((row) => [row.external_id, row.is_gone === 1]));
  const newer = new Map(
    stored
      .filter(({ externalId }) => isGone.has(externalId))
      .map((each) => [each.externalId, each]),
  );
  return accounts
    .filter(({ externalId }) => !isGone.get(externalId))
    .map((account) => newer.get(account.externalId) ?? account);
}

/** Keeps what a scan showed of people. Gives the mail domains that the source did not have before. */
export async function storeRoster(db: CompanyDb, scan: Scan): Promise<string[]> {
  const roster = platformOf(scan.result.platform)?.roster?.(scan.result);
  if (!roster) return [];
  const source_id = scan.sourceId;
  const before = await db
    .selectFrom('rosters')
    .selectAll()
    .where('source_id', '=', source_id)
    .executeTakeFirst();
  if (scan.recheck && !before) return [];
  const rows = await db
    .selectFrom('person_accounts')
    .select(['id', 'facts'])
    .where('source_id', '=', source_id)
    .execute();
  const unseen = new Map(rows.map(({ id, facts }) => [id, facts]));
  const stored = rows.map(storedFacts);
  const accounts = await withLaterNews(db, stored, toStore(stored, roster.accounts, scan), scan);
  const changed = accounts.flatMap((account) => {
    const row = {
      id: assetId(source_id, account.externalId),
      source_id,
      facts: JSON.stringify(account),
    };
    const isSame = unseen.get(row.id) === row.facts;
    unseen.delete(row.id);
    return isSame ? [] : [row];
  });
  await saveRows(db, 'person_accounts', changed);
  for (const ids of batches([...unseen.keys()])) {
    await db.deleteFrom('person_accounts').where('id', 'in', ids).execute();
  }

  const known = before ? domainsColumn.read(before.domains) : [];
  const domains = (!scan.recheck && roster.domains?.toSorted()) || known;
  const after = {
    is_listed: scan.recheck && before ? before.is_listed : roster.accounts === null ? 0 : 1,
    domains: domainsColumn.write(domains),
    revision: (before?.revision ?? 0) + 1,
  } as const;
  const isSame = before?.is_listed === after.is_listed && before.domains === after.domains;
  if (isSame && changed.length + unseen.size === 0) return [];
  await db
    .insertInto('rosters')
    .values({ source_id, ...after })
    .onConflict((conflict) => conflict.column('source_id').doUpdateSet(after))
    .execute();
  return domains.filter((domain) => !known.includes(domain));
}
