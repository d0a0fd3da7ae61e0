import type { FindingTab } from '../../../shared/contract/findings.ts';
import type { Opportunity } from '../../../shared/contract/opportunities.ts';

const NONE = 'There are no assets here at the moment.';

export const TABS: Record<
  FindingTab,
  { label: string; count: keyof Opportunity['counts']; empty: string }
> = {
  nonCompliant: {
    label: 'Non-Compliant',
    count: 'failing',
    empty: 'All assets have been remediated or made exemptions.',
  },
  compliant: { label: 'Compliant', count: 'passing', empty: NONE },
  exemptions: { label: 'Exemptions', count: 'exempted', empty: NONE },
  notChecked: { label: 'Not checked', count: 'unknown', empty: 'Everything was read.' },
};

/** An empty Non-Compliant tab claims that all is well only when everything was read. */
export function emptyMessage(tab: FindingTab, counts: Opportunity['counts']): string {
  return tab === 'nonCompliant' && counts.unknown > 0
    ? 'No asset is known to fail, but some could not be checked.'
    : TABS[tab].empty;
}
