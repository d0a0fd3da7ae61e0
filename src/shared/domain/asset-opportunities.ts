import type { getAsset } from '../contract/assets.ts';
import type { Opportunity } from '../contract/opportunities.ts';
import type { RouteOutput } from '../contract/route.ts';

type Entry = RouteOutput<typeof getAsset>['opportunities'][number];

/** How one asset stands on a rule that it does not pass. */
export type AssetIssue = Omit<Entry, 'opportunity'> & { rule: string };

/** An asset's issues in the order of rank, each with its account's opportunity. */
export function withOpportunities(
  issues: readonly AssetIssue[],
  integrationId: string,
  ranked: readonly Opportunity[],
): Entry[] {
  const byRule = new Map(issues.map(({ rule, ...issue }) => [rule, issue]));
  return ranked.flatMap((opportunity) => {
    const issue = byRule.get(opportunity.rule_code);
    return issue && opportunity.integration_id === integrationId ? { opportunity, ...issue } : [];
  });
}
