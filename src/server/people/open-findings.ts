import type { UserDetail } from '../../shared/contract/identity.ts';
import { readRulebook } from '../catalogue.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { IN_TAB } from '../findings/tabs.ts';
import { opportunityId } from '../ids.ts';
import { readSources } from '../sources/queries.ts';
import { trainingSourceId } from '../training/judge.ts';
import { builtInSourceId } from './built-in-source.ts';
import { emailKey, type Person } from './join.ts';

/** A learner is their member's account, or in the sample any account with their address. */
function accountsByEmail(people: readonly Person[]): Map<string, string> {
  const accounts = people.flat();
  const membersLast = [...accounts, ...accounts.filter(({ sourceId }) => sourceId === null)];
  return new Map(membersLast.map(({ emails, id }) => [emailKey(emails[0] ?? ''), id]));
}

/** By account id. The people rules name their assets by it. */
export async function readOpenFindings(
  db: CompanyDb,
  companyId: string,
  people: readonly Person[],
): Promise<Map<string, UserDetail['findings']>> {
  const builtIn = builtInSourceId(companyId);
  const platforms = new Map((await readSources(db)).map(({ id, platform }) => [id, platform]));
  const open = db
    .selectFrom('findings')
    .leftJoin('exemptions', 'exemptions.id', 'findings.id')
    .select(['findings.source_id', 'findings.rule_code', 'findings.evidence'])
    .where(IN_TAB.nonCompliant)
    .orderBy('findings.id');
  const ofLearners = await open
    .innerJoin('assets', 'assets.id', 'findings.asset_id')
    .select('assets.resource as email')
    .where('findings.source_id', '=', trainingSourceId(companyId))
    .execute();
  const accounts = accountsByEmail(ofLearners.length > 0 ? people : []);
  const rows = [
    ...ofLearners.map((row) => ({ ...row, account: accounts.get(row.email) ?? '' })),
    ...(await open
      .innerJoin('person_accounts', 'person_accounts.id', 'findings.asset_id')
      .select('person_accounts.id as account')
      .execute()),
    ...(await open
      .innerJoin('assets', 'assets.id', 'findings.asset_id')
      .select('assets.external_id as account')
      .where('findings.source_id', '=', builtIn)
      .execute()),
  ];
  const rules = await readRulebook(db);
  const byAccount = new Map<string, UserDetail['findings']>();
  for (const { account, source_id, rule_code, evidence } of rows) {
    const [rule, platform] = [rules.active(rule_code), platforms.get(source_id)];
    if (!rule || !platform) continue;
    const finding = {
      oppo_id: opportunityId(source_id, rule_code),
      rule_code,
      rule_display_name: rule.title,
      rule_priority_id: rule.priority,
      platform,
      evidence,
    };
    byAccount.set(account, [...(byAccount.get(account) ?? []), finding]);
  }
  return byAccount;
}

/** The tenants that lack the licence to tell when someone last signed in. */
export async function readUnlicensed(db: CompanyDb): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const { id } of await readSources(db, ['MS365'])) {
    const finding = await db
      .selectFrom('findings')
      .select('id')
      .where('source_id', '=', id)
      .where('rule_code', '=', 'm365-inactive-user')
      .where('gap_cause', '=', 'unlicensed')
      .limit(1)
      .executeTakeFirst();
    if (finding) ids.add(id);
  }
  return ids;
}
