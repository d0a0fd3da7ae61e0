import type { IdentityMetrics, UserDetail } from '../../shared/contract/identity.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { nameKeyOf, searchTextOf, sortKeysOf } from '../../shared/domain/user-query.ts';
import { batches, saveRows } from '../db/batches.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo, tenantOf, type CompanyDb, type CompanyTransaction } from '../db/tenant.ts';
import type { Store } from '../db/transaction.ts';
import { refreshDevices } from '../devices/refresh.ts';
import { derivedId } from '../ids.ts';
import { readMembers } from './accounts.ts';
import { judgePeople } from './built-in-source.ts';
import { readCompanyPeople } from './company-people.ts';
import { describePerson } from './describe.ts';
import { rememberOwners } from './last-owners.ts';
import { readOpenFindings, readUnlicensed } from './open-findings.ts';
import { adoptionRate, detailOf, metricsColumn } from './queries.ts';

/** Changes whenever the stored people would. Ages change them too, so the day is part of it. */
async function digestOfInputs(server: ServerDb, companyId: string, now: number): Promise<string> {
  const db = scopeTo(server, companyId);
  const inputs = [
    dayOf(now),
    await readMembers(server, companyId),
    await db
      .selectFrom('sources')
      .leftJoin('rosters', 'rosters.source_id', 'sources.id')
      .select([
        'sources.id',
        'name',
        'last_error',
        'sources.revision',
        'rosters.revision as roster',
      ])
      .where('platform', '!=', 'EMAIL_DNS')
      .orderBy('sources.id')
      .execute(),
    await db
      .selectFrom('exemptions')
      .select(({ fn }) => [fn.countAll().as('count'), fn.max('created_at').as('latest')])
      .execute(),
    await db
      .selectFrom('rule_settings')
      .select(['scope', 'rule_code', 'priority'])
      .orderBy('scope')
      .orderBy('rule_code')
      .execute(),
  ];
  return derivedId(JSON.stringify(inputs));
}

/** Members and exemptions change in many places, so readers and scans ask rather than being told. */
export async function freshenPeople(store: Store, companyId: string): Promise<void> {
  const isFresh = async (server: ServerDb): Promise<boolean> => {
    const summary = await scopeTo(server, companyId)
      .selectFrom('people_summaries')
      .select('made_from')
      .executeTakeFirst();
    return summary?.made_from === (await digestOfInputs(server, companyId, store.now()));
  };
  if (await store.database.read(isFresh)) return;
  await tenantOf(store, companyId).write(async (db, tx) => {
    if (!(await isFresh(tx.server))) await refreshPeople(db, tx);
  });
}

/** Joins the accounts, judges the people rules, and stores each person, device and the day's counts. */
export async function refreshPeople(db: CompanyDb, tx: CompanyTransaction): Promise<UserDetail[]> {
  const { server, companyId, now } = tx;
  const company = await readCompanyPeople(server, companyId);
  await rememberOwners(db, company.people, company.choices, company.deleted);
  await judgePeople(db, tx, company);
  const surroundings = {
    now,
    choices: company.choices,
    findings: await readOpenFindings(db, companyId, company.people),
    unlicensed: await readUnlicensed(db),
  };
  const rows = await db.selectFrom('people').select(['id', 'detail']).execute();
  const unseen = new Map(rows.map((row) => [row.id, row]));
  const changed: Row<'people'>[] = [];
  const everyone = company.people.map((person) => {
    const before = unseen.get(person[0].id);
    unseen.delete(person[0].id);
    const user = describePerson(person, surroundings, before && detailOf(before));
    const detail = JSON.stringify(user);
    if (detail !== before?.detail) changed.push(rowOf(user, detail));
    return user;
  });
  await saveRows(db, 'people', changed);
  for (const ids of batches([...unseen.keys()])) {
    await db.deleteFrom('people').where('id', 'in', ids).execute();
  }
  await refreshDevices(db, company.sources, everyone);
  await saveMetrics(db, metricsOf(everyone), await digestOfInputs(server, companyId, now), now);
  return everyone;
}

function rowOf(user: UserDetail, detail: string): Row<'people'> {
  const keys = sortKeysOf(user);
  return {
    id: user.userId,
    name_key: nameKeyOf(user),
    search: searchTextOf(user),
    is_hidden: user.isHidden ? 1 : 0,
    status: keys.status,
    last_seen: keys.lastSeen,
    password_age: keys.passwordAge,
    risk_score: keys.riskScore,
    opportunities: keys.opportunities,
    mfa_enabled: keys.mfaEnabled,
    detail,
  };
}

function metricsOf(everyone: readonly UserDetail[]): IdentityMetrics {
  const shown = everyone.filter(({ isHidden }) => !isHidden);
  const present = shown.filter(({ status }) => status !== 'Disabled');
  const signing = present.filter(({ hasSignIn }) => hasSignIn);
  const enabled = signing.filter(({ mfaEnabled }) => mfaEnabled).length;
  const unknown = signing.filter(({ mfaEnabled }) => mfaEnabled === null).length;
  return {
    totalUsers: shown.length,
    totalMfaEnabled: enabled,
    totalConsoleAccess: present.filter(({ consoleAccess }) => consoleAccess).length,
    totalPlatformUsers: present.filter(({ applications }) =>
      applications.some(({ code }) => code === 'PARAPET'),
    ).length,
    totalHidden: everyone.length - shown.length,
    mfaAdoption: {
      percentage: adoptionRate(enabled, unknown, signing.length),
      of: signing.length,
      unknown,
    },
  };
}

async function saveMetrics(
  db: CompanyDb,
  metrics: IdentityMetrics,
  made_from: string,
  now: number,
): Promise<void> {
  const summary = { made_from, metrics: metricsColumn.write(metrics) };
  await db
    .insertInto('people_summaries')
    .values(summary)
    .onConflict((conflict) => conflict.column('company_id').doUpdateSet(summary))
    .execute();
  const { of: total, unknown } = metrics.mfaAdoption;
  const counts = { total, unknown, enabled: metrics.totalMfaEnabled };
  await db
    .insertInto('mfa_days')
    .values({ day: dayOf(now), ...counts })
    .onConflict((conflict) => conflict.columns(['company_id', 'day']).doUpdateSet(counts))
    .execute();
}
