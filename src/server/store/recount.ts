import { sql, type RawBuilder } from 'kysely';
import type { Opportunity } from '../../shared/contract/opportunities.ts';
import { USUAL_CRITICALITY } from '../../shared/domain/criticality.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { saveRows } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { findingsOf, IN_TAB } from '../findings/tabs.ts';
import { opportunityId } from '../ids.ts';
import { assigneesColumn, dailyCountsColumn, resourcesColumn } from './columns.ts';

const RESOURCES_KEPT = 20;

type RuleOfSource = Pick<Row<'findings'>, 'source_id' | 'rule_code'>;

/** Brings the stored counts up to date. Every write to findings or exemptions ends with it. */
export async function recount(
  db: CompanyDb,
  changed: readonly RuleOfSource[],
  at: number,
): Promise<void> {
  for (const [sourceId, rows] of Map.groupBy(changed, (row) => row.source_id)) {
    const rules = [...new Set(rows.map((row) => row.rule_code))];
    await saveRows(db, 'opportunities', await countOpportunities(db, sourceId, rules, at));
    await saveDay(db, sourceId, at);
  }
}

function countWhere(condition: RawBuilder<unknown>): RawBuilder<number> {
  return sql<number>`count(*) filter (where ${condition})`;
}

const NO_FINDINGS = {
  total: 0,
  failing: 0,
  passing: 0,
  exempted: 0,
  unknown: 0,
  blind: 0,
  exposed: 0,
  privileged: 0,
  oldest: null,
  criticality: null,
  owned: 0,
};

async function countOpportunities(
  db: CompanyDb,
  sourceId: string,
  rules: string[],
  at: number,
): Promise<Row<'opportunities'>[]> {
  const earlier = await db
    .selectFrom('opportunities')
    .select(['rule_code', 'first_seen_at', 'opened_at'])
    .where('source_id', '=', sourceId)
    .execute();
  const isFailing = IN_TAB.nonCompliant;
  const counted = await db
    .selectFrom('findings')
    .leftJoin('exemptions', 'exemptions.id', 'findings.id')
    .leftJoin('asset_marks', 'asset_marks.id', 'findings.asset_id')
    .where('findings.source_id', '=', sourceId)
    .where('findings.rule_code', 'in', rules)
    .groupBy('findings.rule_code')
    .select([
      'findings.rule_code',
      countWhere(sql`findings.state <> 'gone'`).as('total'),
      countWhere(isFailing).as('failing'),
      countWhere(IN_TAB.compliant).as('passing'),
      countWhere(IN_TAB.exemptions).as('exempted'),
      countWhere(IN_TAB.notChecked).as('unknown'),
      countWhere(sql`findings.state <> 'fail' and findings.gap_cause <> 'unlicensed'`).as('blind'),
      countWhere(sql`${isFailing} and findings.exposure = 'public'`).as('exposed'),
      countWhere(sql`${isFailing} and findings.exposure = 'privileged'`).as('privileged'),
      sql<number | null>`min(findings.state_since) filter (where ${isFailing})`.as('oldest'),
      sql<
        number | null
      >`max(coalesce(asset_marks.criticality, ${sql.lit(USUAL_CRITICALITY)})) filter (where ${isFailing})`.as(
        'criticality',
      ),
      countWhere(sql`${isFailing} and asset_marks.owner is not null`).as('owned'),
    ])
    .execute();
  const assigned = await countAssigned(db, sourceId, rules);
  const opportunities: Row<'opportunities'>[] = [];
  for (const rule of rules) {
    const isOwn = ({ rule_code }: { rule_code: string }): boolean => rule_code === rule;
    const { exposed, privileged, oldest, ...counts } = counted.find(isOwn) ?? NO_FINDINGS;
    const before = earlier.find(isOwn);
    opportunities.push({
      ...counts,
      id: opportunityId(sourceId, rule),
      source_id: sourceId,
      rule_code: rule,
      exposure: exposed > 0 ? 'public' : privileged > 0 ? 'privileged' : 'none',
      resources: resourcesColumn.write(
        counts.failing > 0 ? await firstFailing(db, sourceId, rule) : [],
      ),
      assignees: assigned.get(rule) ?? null,
      first_seen_at: before?.first_seen_at ?? at,
      opened_at: oldest ?? before?.opened_at ?? null,
    });
  }
  return opportunities;
}

/** By rule, as it is stored: who has its failing findings. */
async function countAssigned(
  db: CompanyDb,
  sourceId: string,
  rules: string[],
): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('assignments')
    .innerJoin('findings', 'findings.id', 'assignments.id')
    .leftJoin('exemptions', 'exemptions.id', 'findings.id')
    .select(({ fn }) => [
      'assignments.rule_code',
      'assignments.user_id',
      fn.max('assignments.name').as('name'),
      fn.countAll<number>().as('findings'),
    ])
    .where('assignments.source_id', '=', sourceId)
    .where('assignments.rule_code', 'in', rules)
    .where(IN_TAB.nonCompliant)
    .groupBy(['assignments.rule_code', 'assignments.user_id'])
    .orderBy('findings', 'desc')
    .orderBy('assignments.user_id')
    .execute();
  return new Map(
    [...Map.groupBy(rows, (row) => row.rule_code)].map(([rule, own]) => [
      rule,
      assigneesColumn.write(
        own.map(({ user_id, name, findings }) => ({ userId: user_id, name, findings })),
      ),
    ]),
  );
}

function firstFailing(
  db: CompanyDb,
  sourceId: string,
  rule: string,
): Promise<Opportunity['resources']> {
  return findingsOf(db, sourceId, rule)
    .select(['assets.external_id as asset_external_id', 'assets.name'])
    .where(IN_TAB.nonCompliant)
    .orderBy('findings.asset_name_search')
    .orderBy('findings.asset_id')
    .limit(RESOURCES_KEPT)
    .execute();
}

/** A day with no row is the same as the day before it. */
async function saveDay(db: CompanyDb, sourceId: string, at: number): Promise<void> {
  const rows = await db
    .selectFrom('opportunities')
    .select(['rule_code', 'failing', 'passing', 'exempted'])
    .where('source_id', '=', sourceId)
    .execute();
  const counts = dailyCountsColumn.write(
    Object.fromEntries(
      rows.map((row) => [row.rule_code, [row.failing, row.passing, row.exempted]]),
    ),
  );
  await db
    .insertInto('daily_counts')
    .values({ source_id: sourceId, day: dayOf(at), counts })
    .onConflict((conflict) => conflict.columns(['source_id', 'day']).doUpdateSet({ counts }))
    .execute();
}
