import { z } from 'zod';
import { sortedSet } from '../../../engine/order.ts';
import { type Listed, notUnderstood, ReadError } from '../../../engine/read.ts';
import { by, type GwsReads, listing } from '../define.ts';
import type { Unit } from '../facts.ts';
import { policySchema } from '../policy/policy.ts';
import { audiencesOf, type OrgUnit } from '../policy/reduction.ts';
import { serviceOf, SETTING_NAMES } from '../policy/settings.ts';
import { describeUnits } from '../policy/units.ts';
import type { GwsSession } from '../session.ts';

const UNITS = 'directory.orgunits.list';
const POLICIES = 'cloudidentity.policies.list';
const FILTER = `setting.type.matches('^settings/(${sortedSet(SETTING_NAMES.map(serviceOf)).join('|')})[.].*$')`;

const unitId = z.string().transform((id) => id.replace(/^id:/, ''));
const unitSchema = z.object({
  orgUnitId: unitId,
  orgUnitPath: z.string(),
  parentOrgUnitId: unitId.optional(),
});

async function readUnits(google: GwsSession): Promise<OrgUnit[]> {
  const listed = await google.list(
    { call: UNITS, path: '/customer/my_customer/orgunits', query: { type: 'allIncludingParent' } },
    'organizationUnits',
    unitSchema,
  );
  const units = listed.map(({ orgUnitId, orgUnitPath, parentOrgUnitId }) => ({
    id: orgUnitId,
    path: orgUnitPath,
    parentId: orgUnitPath === '/' ? undefined : (parentOrgUnitId ?? ''),
  }));
  const isTree =
    units.length > 0 &&
    new Set(units.map(({ id }) => id)).size === units.length &&
    audiencesOf(units, []).length === units.length;
  if (!isTree) throw notUnderstood(UNITS, 'its units do not all descend from a top unit.');
  return units;
}

/** Names are only for show: without them a group is judged all the same, under its id. */
async function readGroupNames(google: GwsSession): Promise<Record<string, string>> {
  const query = { customer: 'my_customer', maxResults: '200' };
  try {
    const groups = await google.list(
      { call: 'directory.groups.list', path: '/groups', query },
      'groups',
      z.object({ id: z.string(), email: z.string() }),
    );
    return Object.fromEntries(groups.map(({ id, email }) => [`groups/${id}`, email]));
  } catch (error) {
    if (error instanceof ReadError) return {};
    throw error;
  }
}

async function listUnits(google: GwsSession, namesGroups: boolean): Promise<Listed<Unit>[]> {
  const [units, policies] = await Promise.all([
    readUnits(google),
    google.list(
      { call: POLICIES, path: '/policies', query: { pageSize: '100', filter: FILTER } },
      'policies',
      policySchema,
    ),
  ]);
  // Google's own starting values are policies too, so no customer has none.
  if (policies.length === 0) throw notUnderstood(POLICIES, 'it lists no policy at all.');
  // Were they all dropped as those of deleted units, defaults would be judged in their place.
  const named = new Set(policies.flatMap(({ unit }) => unit ?? []));
  if (named.size > 0 && !units.some(({ id }) => named.has(id))) {
    throw notUnderstood(POLICIES, 'its policies are for none of the organizational units.');
  }
  const hasGroups = policies.some(({ group }) => group?.startsWith('groups/'));
  return describeUnits(
    units,
    policies,
    namesGroups && hasGroups ? await readGroupNames(google) : {},
  );
}

export const unitReads: GwsReads<'unit'> = {
  unit: listing({
    ...by(POLICIES),
    on: 'customer',
    lists: 'unit',
    list: (google) => listUnits(google, true),
    // All the groups can be many pages, and the asset has its name already.
    one: async (google, { name }) =>
      (await listUnits(google, false)).map((unit) =>
        unit.externalId.includes('/groups/') ? { ...unit, name } : unit,
      ),
  }),
};
