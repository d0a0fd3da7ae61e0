import type { Opportunity } from '../contract/opportunities.ts';
import { isOverdue } from './due.ts';
import type { Priority } from './priority.ts';

export const FILTER_STATUSES = ['New', 'Open', 'Closed'] as const;

export type FilterStatus = (typeof FILTER_STATUSES)[number];
export type OpportunityStatus = FilterStatus | 'Not checked';

/** An empty list puts no limit, except for sources: there it is null that means all. */
export interface OpportunityFilter {
  sources: readonly string[] | null;
  statuses: readonly FilterStatus[];
  priorities: readonly Priority[];
  assetTypes: readonly string[];
  search: string;
  onlyOverdue?: boolean;
  /** User ids, or UNASSIGNED. */
  assignees?: readonly string[];
}

export const UNASSIGNED = 'nobody';

export function statusOf({ label, prioritiesStatus }: Opportunity): OpportunityStatus {
  return label === 'Open' && prioritiesStatus === 'New' ? 'New' : label;
}

/** Keeps the order. What could not be checked counts as Open, and never as Closed. */
export function filterOpportunities(
  opportunities: readonly Opportunity[],
  { sources, statuses, priorities, assetTypes, search, onlyOverdue, assignees }: OpportunityFilter,
  now: number = Date.now(),
): Opportunity[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return opportunities.filter((opportunity) => {
    const status = statusOf(opportunity);
    return (
      (sources === null || sources.includes(opportunity.integration_id)) &&
      allows(statuses, status === 'Not checked' ? 'Open' : status) &&
      allows(priorities, opportunity.rule_priority_id) &&
      allows(assetTypes, opportunity.asset_type) &&
      (!onlyOverdue || isOverdue(opportunity, now)) &&
      (!assignees?.length || holdersOf(opportunity).some((id) => assignees.includes(id))) &&
      mentions(opportunity, words)
    );
  });
}

function holdersOf({ assignees = [], counts }: Opportunity): string[] {
  const assigned = assignees.reduce((sum, { findings }) => sum + findings, 0);
  return [
    ...assignees.map(({ userId }) => userId),
    ...(assigned < counts.failing ? [UNASSIGNED] : []),
  ];
}

function allows<Value>(chosen: readonly Value[], value: Value): boolean {
  return chosen.length === 0 || chosen.includes(value);
}

function mentions(opportunity: Opportunity, words: readonly string[]): boolean {
  if (words.length === 0) return true;
  const text = [
    opportunity.rule_display_name,
    opportunity.rule_code,
    opportunity.asset_type_name,
    opportunity.account_id,
    opportunity.account_name,
    ...opportunity.benchmarks,
    ...opportunity.resources.flatMap(({ name, asset_external_id }) => [name, asset_external_id]),
  ]
    .join('\n')
    .toLowerCase();
  return words.every((word) => text.includes(word));
}
