import type { Opportunity } from '../../shared/contract/opportunities.ts';
import { dueAt } from '../../shared/domain/due.ts';
import { PRIORITY_NAMES } from '../../shared/domain/priority.ts';
import { compareRank, rankReasons, type Rankable } from '../../shared/domain/ranking.ts';
import { DAY } from '../../shared/domain/time.ts';
import { kindInfo, readRulebook, type CompanyRule } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { readSources, sourceName } from '../sources/queries.ts';
import { assigneesColumn, resourcesColumn } from '../store/columns.ts';

/** Stored counts, joined to their rule and source. */
export interface Tally extends Omit<Rankable, 'criticality' | 'owned'>, Row<'opportunities'> {
  info: CompanyRule;
  source: Row<'sources'>;
}

/** All of a company's opportunities, the open ones first and in order of rank. */
export async function readOpportunities(
  db: CompanyDb,
  now: number,
): Promise<{ tallies: Tally[]; opportunities: Opportunity[] }> {
  const sources = new Map((await readSources(db)).map((source) => [source.id, source]));
  const rows = await db
    .selectFrom('opportunities')
    .selectAll()
    // One whose failing assets were all deleted stays listed, as closed.
    .where((eb) => eb.or([eb('total', '>', 0), eb('opened_at', 'is not', null)]))
    .execute();
  const rules = await readRulebook(db);
  const tallies = rows
    .flatMap((row): Tally[] => {
      const info = rules.active(row.rule_code);
      const source = sources.get(row.source_id);
      if (!info || !source) return [];
      const openedAt = row.opened_at ?? row.first_seen_at;
      const name = `${info.code} ${source.account_id}`;
      return [{ ...row, name, info, source, priority: info.priority, openedAt }];
    })
    .toSorted((a, b) => Number(b.failing > 0) - Number(a.failing > 0) || compareRank(a, b));
  const openBySource = Map.groupBy(
    tallies.filter(({ failing }) => failing > 0),
    (tally) => tally.source_id,
  );
  const opportunities = tallies.map((tally, index) => ({
    ...describe(tally),
    ...standing(tally, index + 1, now),
    integration_num_of_opps: openBySource.get(tally.source_id)?.length ?? 0,
  }));
  return { tallies, opportunities };
}

type Standing = Pick<
  Opportunity,
  'status' | 'prioritiesStatus' | 'label' | 'isCompliant' | 'rank' | 'rankReasons'
>;

function standing(tally: Tally, rank: number, now: number): Standing {
  const isOpen = tally.failing > 0;
  const isNew = isOpen && now - tally.openedAt < DAY;
  const label = isOpen ? 'Open' : tally.unknown > 0 ? 'Not checked' : 'Closed';
  return {
    status: isNew ? 0 : 1,
    prioritiesStatus: isNew ? 'New' : null,
    label,
    isCompliant: label === 'Closed',
    rank: isOpen ? rank : null,
    rankReasons: isOpen ? rankReasons(tally, now) : [],
  };
}

function describe(tally: Tally): Omit<Opportunity, keyof Standing | 'integration_num_of_opps'> {
  const { info, source, failing, passing, exempted, unknown } = tally;
  const kind = kindInfo(source.platform, info.asset);
  const resources = resourcesColumn.read(tally.resources);
  return {
    oppo_id: tally.id,
    rule_code: info.code,
    rule_display_name: info.title,
    description: info.description,
    important: info.why,
    benchmarks: [...info.benchmarks],
    rule_priority_id: tally.priority,
    rule_priority_name: PRIORITY_NAMES[tally.priority],
    usual_priority_id: info.priority === info.usualPriority ? undefined : info.usualPriority,
    has_remediation_steps: info.steps.length > 0,
    platform: source.platform,
    integration_id: source.id,
    account_id: source.account_id,
    account_name: sourceName(source),
    asset_type: info.asset,
    asset_type_name: kind.name,
    isAccountLevel: kind.isAccountLevel ?? false,
    isSelfReported: source.platform === 'CHECKLIST',
    asset_external_id: resources[0]?.asset_external_id ?? null,
    resources,
    assets_num: tally.total,
    counts: { failing, passing, exempted, unknown },
    exposure: tally.exposure,
    configurationItemCaptureTime: isoTime(tally.openedAt),
    CT: isoTime(tally.openedAt),
    rule: info.code,
    source_platform_id: source.platform,
    target_resource_id: resources[0]?.asset_external_id ?? null,
    due_at: failing > 0 ? isoTime(dueAt(tally.openedAt, tally.priority)) : undefined,
    assignees: tally.assignees === null ? undefined : assigneesColumn.read(tally.assignees),
  };
}
