import type { Opportunity } from '../../../shared/contract/opportunities.ts';
import { number } from '../format.ts';

type Affected = Pick<
  Opportunity,
  'counts' | 'resources' | 'assets_num' | 'asset_type_name' | 'isAccountLevel'
>;

/** One line on an opportunity's assets, naming up to `names` of those that fail. */
export function affectedAssets(opportunity: Affected, names: number): string {
  const { failing, passing, exempted, unknown } = opportunity.counts;
  const asides = [
    exempted > 0 && `${number(exempted)} exempted`,
    unknown > 0 && `${number(unknown)} not checked`,
  ].filter(Boolean);
  if (opportunity.isAccountLevel) {
    return ['This is an account level opportunity', ...asides].join(' · ');
  }

  const named = opportunity.resources.slice(0, names).map(({ name }) => name);
  const rest = failing > named.length ? ` +${number(failing - named.length)}` : '';
  const lead =
    failing > 0
      ? `${number(failing)} of ${number(opportunity.assets_num)} failing`
      : passing > 0 && `${number(passing)} passing`;
  const parts = [lead, ...asides, named.length > 0 && named.join(', ') + rest].filter(Boolean);
  return `${opportunity.asset_type_name}: ${parts.join(' · ') || 'none found'}`;
}
