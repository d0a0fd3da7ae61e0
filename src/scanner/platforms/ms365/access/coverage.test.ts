import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { grant, policy } from '../../../../../tests/support/ms365/tenant.ts';
import { forAll } from '../../../../../tests/support/property.ts';
import { judgeCoverage } from './coverage.ts';
import { accessPolicySchema } from './parse-policy.ts';

const PEOPLE = ['ada', 'bo', 'cy'];
const DEMAND = { does: 'requires MFA', of: 'everyone', controls: ['mfa'] } as const;
const AUDIENCE = {
  people: PEOPLE.map((id) => ({
    id,
    name: id,
    isEnabled: true,
    guestType: null,
    isEmergency: false,
    grants: [],
    groups: [],
  })),
  groupNames: {},
};

test('policies pass exactly when each person’s sign-in meets MFA in every kind of client', async () => {
  const model = fc.record({
    state: fc.constantFrom('enabled', 'enabled', 'enabled', 'enabledForReportingButNotEnforced'),
    controls: fc.constantFrom(['mfa'], ['mfa'], ['block'], ['mfa', 'compliantDevice']),
    operator: fc.constantFrom('AND', 'OR'),
    includeUsers: fc.oneof(fc.constant(['All']), fc.constant(['All']), fc.subarray(PEOPLE)),
    excludeUsers: fc.subarray(PEOPLE, { maxLength: 1 }),
    clientAppTypes: fc.constantFrom(['all'], ['browser'], ['mobileAppsAndDesktopClients']),
  });
  await forAll([fc.array(model, { maxLength: 6 })], (models) => {
    const meetsMfa = (person: string, client: string) =>
      models.some(
        (each) =>
          each.state === 'enabled' &&
          (each.controls.length === 1 || each.operator === 'AND') &&
          each.includeUsers.some((id) => id === 'All' || id === person) &&
          !each.excludeUsers.includes(person) &&
          each.clientAppTypes.some((type) => type === 'all' || type === client),
      );
    const isCovered = [...PEOPLE, 'a newcomer'].every(
      (person) => meetsMfa(person, 'browser') && meetsMfa(person, 'mobileAppsAndDesktopClients'),
    );
    const policies = models.map(({ state, controls, operator, clientAppTypes, ...users }) =>
      accessPolicySchema.parse(
        policy('P', { ...grant([...controls]), operator }, { state, users, clientAppTypes }),
      ),
    );
    expect(judgeCoverage(DEMAND, policies, AUDIENCE).verdict).toBe(isCovered ? 'pass' : 'fail');
  });
});
