import type { ImportOutcome } from '../../shared/contract/imports.ts';
import type { Row } from '../db/schema.ts';
import { tenantWithin, type CompanyDb, type CompanyTransaction } from '../db/tenant.ts';
import { newId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { requireRoomFor } from '../sources/connect-source.ts';
import { insertSource, readSources, scheduleFrom, sourceName } from '../sources/queries.ts';
import { settingsColumn } from '../sources/settings.ts';
import { storeScan } from '../store/store-scan.ts';
import type { ImportedAccount, Results } from './gather.ts';
import { saveImportedRules } from './rules.ts';

type Effect = ImportOutcome['accounts'][number];
type Source = Pick<Row<'sources'>, 'id' | 'name' | 'account_id' | 'last_scan_at'>;

export interface StoreOptions {
  /** How many accounts of one platform the company's plan allows. */
  quota: number;
  modifiedAt: number | undefined;
}

/** Call in one transaction, so that a file of many accounts is stored whole or not at all. */
export async function storeResults(
  db: CompanyDb,
  tx: CompanyTransaction,
  { accounts, rules }: Results,
  { quota, modifiedAt }: StoreOptions,
): Promise<Effect[]> {
  // A clock that ran ahead must not shut out every later file.
  const timeOf = (at: number | undefined): number => Math.min(at ?? modifiedAt ?? tx.now, tx.now);
  const planned = [];
  for (const account of accounts) {
    const source = await sourceOf(db, account, quota, tx.now);
    planned.push({ account, source, isRepeat: await wasImported(db, source, account) });
  }
  if (planned.some(({ isRepeat }) => !isRepeat)) {
    await saveImportedRules(db, [...rules.values()], timeOf);
  }
  const effects: Effect[] = [];
  for (const { account, source, isRepeat } of planned) {
    const madeAt = timeOf(account.at);
    effects.push({
      integrationId: source.id,
      platform: account.platform,
      accountId: account.id,
      name: sourceName(source),
      madeAt: isoTime(madeAt),
      isRepeat,
      isOlder: madeAt < (source.last_scan_at ?? 0),
      ...(isRepeat ? { opened: 0, closed: 0 } : await store(tx, source, account, madeAt)),
    });
  }
  return effects;
}

async function sourceOf(
  db: CompanyDb,
  { platform, id: account_id, name }: ImportedAccount,
  quota: number,
  now: number,
): Promise<Source> {
  const sources = await readSources(db, [platform]);
  const earlier = sources.find((source) => source.account_id === account_id);
  if (earlier) return earlier;
  requireRoomFor(platform, sources.length, quota);
  const source = { id: newId(), platform, account_id, name, secret: null };
  const settings = settingsColumn.write({ type: 'import' });
  await insertSource(db, { ...source, settings, ...scheduleFrom(now, 0) }, now);
  return { ...source, last_scan_at: null };
}

async function wasImported(
  db: CompanyDb,
  source: Source,
  { digest, at }: ImportedAccount,
): Promise<boolean> {
  const earlier = await db
    .selectFrom('imports')
    .select('digest')
    .where('source_id', '=', source.id)
    .orderBy('made_at', 'desc')
    .orderBy('place', 'desc')
    .execute();
  // Results with no time may truly be the same as last month's, after others in between.
  return (at === undefined ? earlier.slice(0, 1) : earlier).some((each) => each.digest === digest);
}

async function store(
  tx: CompanyTransaction,
  source: Source,
  { platform, id, assets, findings, digest }: ImportedAccount,
  madeAt: number,
): Promise<Pick<Effect, 'opened' | 'closed'>> {
  // With no rule named as judged, nothing that the file leaves out is taken to be gone.
  const silent = { rules: [], hidden: [], dataTimes: [] };
  const result = { platform, account: id, assets: [...assets.values()], findings, ...silent };
  const scan = { sourceId: source.id, result, startedAt: madeAt, endedAt: tx.now };
  const news = await storeScan(
    tenantWithin(tx, tx.companyId),
    { ...scan, isImport: true },
    undefined,
    async (db) => {
      // Results are as old as the run that made them, whenever they were imported.
      await db
        .updateTable('sources')
        .set({ last_scan_at: Math.max(madeAt, source.last_scan_at ?? 0) })
        .where('id', '=', source.id)
        .execute();
      const { place } = await db
        .selectFrom('imports')
        .select(({ fn }) => fn.countAll<number>().as('place'))
        .where('source_id', '=', source.id)
        .executeTakeFirstOrThrow();
      await db
        .insertInto('imports')
        .values({ source_id: source.id, place, made_at: madeAt, digest })
        .execute();
    },
  );
  const moves = (news ?? []).map(
    ({ before, after }) => Number(after.state === 'fail') - Number(before?.state === 'fail'),
  );
  return {
    opened: moves.filter((move) => move > 0).length,
    closed: moves.filter((move) => move < 0).length,
  };
}
