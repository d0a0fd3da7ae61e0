import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Opportunity } from '../contract/opportunities.ts';
import { filterOpportunities, statusOf, type OpportunityFilter } from './opportunity-filter.ts';

function opportunity(oppo_id: string, fields: Partial<Opportunity>) {
  return {
    oppo_id,
    rule_code: 'aws-rule',
    rule_display_name: 'A rule',
    rule_priority_id: 1,
    integration_id: 'one',
    account_id: '111111111111',
    account_name: 'Production',
    asset_type: 'bucket',
    asset_type_name: 'S3 bucket',
    benchmarks: [],
    resources: [],
    label: 'Open',
    prioritiesStatus: null,
    ...fields,
  } as Opportunity;
}

const all = [
  opportunity('new', {
    prioritiesStatus: 'New',
    resources: [{ name: 'Reports (EU)', asset_external_id: 'arn:aws:s3:::reports' }],
  }),
  opportunity('open', { rule_priority_id: 2, integration_id: 'two', account_name: 'Staging' }),
  opportunity('unread', { label: 'Not checked', asset_type: 'user', benchmarks: ['CIS 1.10'] }),
  opportunity('closed', { label: 'Closed', prioritiesStatus: 'New', rule_priority_id: 3 }),
];

test('only an open opportunity is New', () => {
  expect(all.map(statusOf)).toEqual(['New', 'Open', 'Not checked', 'Closed']);
});

test.each<[Partial<OpportunityFilter>, string[]]>([
  [{}, ['new', 'open', 'unread', 'closed']],
  [{ statuses: ['New', 'Open'] }, ['new', 'open', 'unread']],
  [{ statuses: ['New'] }, ['new']],
  [{ statuses: ['Closed'] }, ['closed']],
  [{ sources: ['two'] }, ['open']],
  [{ sources: [] }, []],
  [{ priorities: [2, 3] }, ['open', 'closed']],
  [{ assetTypes: ['user'] }, ['unread']],
  [{ priorities: [1], assetTypes: ['bucket'] }, ['new']],
  [{ search: '  REPORTS  production ' }, ['new']],
  [{ search: 'reports staging' }, []],
  [{ search: '(eu' }, ['new']],
  [{ search: 'cis 1.10' }, ['unread']],
  [{ search: '.*' }, []],
])('%j keeps %j', (filter, ids) => {
  const unlimited = { sources: null, statuses: [], priorities: [], assetTypes: [], search: '' };
  const kept = filterOpportunities(all, { ...unlimited, ...filter });
  expect(kept.map(({ oppo_id }) => oppo_id)).toEqual(ids);
});

test("any piece of an asset's name finds it, and a word that it lacks does not", async () => {
  const unlimited = { sources: null, statuses: [], priorities: [], assetTypes: [] };
  await fc.assert(
    fc.property(fc.string(), fc.string(), fc.string(), (before, piece, after) => {
      const resources = [{ name: before + piece + after, asset_external_id: 'id' }];
      const found = (search: string) =>
        filterOpportunities([opportunity('one', { resources })], { ...unlimited, search });
      expect(found(piece.toUpperCase())).toHaveLength(1);
      expect(found(`${piece} ø`)).toEqual([]);
    }),
    { seed: 1 },
  );
});
