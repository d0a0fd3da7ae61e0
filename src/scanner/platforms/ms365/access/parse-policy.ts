import { z } from 'zod';
import { counted } from '../../../../shared/counted.ts';
import { sortedSet } from '../../../engine/order.ts';
import { type AccessPolicy, GUEST_TYPES, NO_APPS, type Targets } from './policy.ts';

const PHISHING_RESISTANT_STRENGTH = '00000000-0000-0000-0000-000000000004';
const PHISHING_RESISTANT = ['windowsHelloForBusiness', 'fido2', 'x509CertificateMultiFactor'];
const STATES = {
  enabled: 'on',
  enabledForReportingButNotEnforced: 'report-only',
  disabled: 'off',
} as const;

const texts = z
  .array(z.string())
  .nullish()
  .transform((items) => sortedSet(items ?? []));
/** Graph writes a set of flags as one string. */
const flags = z
  .string()
  .nullish()
  .transform((text) =>
    sortedSet(text?.split(/,\s*/) ?? []).filter((flag) => flag && flag !== 'none'),
  );
const guests = z
  .object({
    guestOrExternalUserTypes: flags,
    externalTenants: z.object({ membershipKind: z.string().nullish() }).nullish(),
  })
  .nullish();
const filter = z.object({ rule: z.string().nullish() }).nullish();

const conditionsSchema = z.looseObject({
  users: z.object({
    includeUsers: texts,
    includeGroups: texts,
    includeRoles: texts,
    includeGuestsOrExternalUsers: guests,
    excludeUsers: texts,
    excludeGroups: texts,
    excludeRoles: texts,
    excludeGuestsOrExternalUsers: guests,
  }),
  applications: z.object({
    includeApplications: texts,
    excludeApplications: texts,
    applicationFilter: filter,
  }),
  clientAppTypes: texts,
  userRiskLevels: texts,
  signInRiskLevels: texts,
  authenticationFlows: z.object({ transferMethods: flags }).nullish(),
  platforms: z.object({ includePlatforms: texts, excludePlatforms: texts }).nullish(),
  locations: z.object({ includeLocations: texts, excludeLocations: texts }).nullish(),
  devices: z.object({ deviceFilter: filter }).nullish(),
});

const grantSchema = z.object({
  operator: z.enum(['AND', 'OR']),
  builtInControls: texts,
  customAuthenticationFactors: texts,
  termsOfUse: texts,
  authenticationStrength: z
    .object({
      id: z.string(),
      requirementsSatisfied: z.string().nullish(),
      allowedCombinations: texts,
    })
    .nullish(),
});

type Conditions = z.output<typeof conditionsSchema>;

function isSet(value: unknown): boolean {
  if (value instanceof Object) return Object.values(value).some(isSet);
  return value !== null && value !== undefined && value !== '';
}

function isPartial(included: string[], excluded: string[]): boolean {
  return (
    excluded.length > 0 || (included.length > 0 && !included.some((one) => /^all$/i.test(one)))
  );
}

function limitsOf(conditions: Conditions): string[] {
  const { applications, platforms, locations, devices } = conditions;
  const apps = applications.includeApplications;
  const excludedApps = applications.excludeApplications.length;
  // A condition that Microsoft adds later can only narrow a policy, so it must not be ignored.
  const others = Object.keys(conditions).filter(
    (name) => !(name in conditionsSchema.shape) && !name.includes('@') && isSet(conditions[name]),
  );
  return [
    !apps.includes('All') && (apps.includes('None') ? NO_APPS : 'does not include all apps'),
    excludedApps > 0 && `excludes ${counted(excludedApps, 'app')}`,
    applications.applicationFilter?.rule && 'has an app filter',
    platforms &&
      isPartial(platforms.includePlatforms, platforms.excludePlatforms) &&
      'applies only on some platforms',
    locations &&
      isPartial(locations.includeLocations, locations.excludeLocations) &&
      'applies only in some locations',
    devices?.deviceFilter?.rule && 'has a device filter',
    ...others.sort().map((name) => `is narrowed by ${name}`),
  ].flatMap((limit) => limit || []);
}

function controlsOf(grant: z.output<typeof grantSchema>): string[] {
  const controls = [...grant.builtInControls];
  if (grant.termsOfUse.length > 0) controls.push('termsOfUse');
  if (grant.customAuthenticationFactors.length > 0) controls.push('customControl');
  const strength = grant.authenticationStrength;
  if (strength) {
    const { id, allowedCombinations: allowed, requirementsSatisfied } = strength;
    const isResistant =
      id === PHISHING_RESISTANT_STRENGTH ||
      (allowed.length > 0 && allowed.every((one) => PHISHING_RESISTANT.includes(one)));
    if (isResistant) controls.push('phishingResistant');
    else controls.push(requirementsSatisfied === 'none' ? 'singleFactor' : 'mfa');
  }
  return sortedSet(controls);
}

function targetsOf({ users: all }: Conditions, side: 'include' | 'exclude'): Targets {
  const users = all[`${side}Users`];
  const outsiders = all[`${side}GuestsOrExternalUsers`];
  // Guests of some named tenants are too few to count as included, and enough to be an exclusion.
  const isFew = side === 'include' && outsiders?.externalTenants?.membershipKind === 'enumerated';
  const guestTypes = isFew ? [] : (outsiders?.guestOrExternalUserTypes ?? []);
  return {
    users: users.filter((id) => !['All', 'None', 'GuestsOrExternalUsers'].includes(id)),
    groups: all[`${side}Groups`],
    roles: all[`${side}Roles`],
    guests: users.includes('GuestsOrExternalUsers') ? GUEST_TYPES : guestTypes,
  };
}

export const accessPolicySchema = z
  .object({
    displayName: z.string(),
    state: z.enum(['enabled', 'enabledForReportingButNotEnforced', 'disabled']),
    conditions: conditionsSchema,
    grantControls: grantSchema.nullish(),
  })
  .transform(({ displayName, state, conditions, grantControls }): AccessPolicy => ({
    name: displayName,
    state: STATES[state],
    includesAll: conditions.users.includeUsers.includes('All'),
    include: targetsOf(conditions, 'include'),
    exclude: targetsOf(conditions, 'exclude'),
    clientTypes: conditions.clientAppTypes.length > 0 ? conditions.clientAppTypes : ['all'],
    userRisk: conditions.userRiskLevels,
    signInRisk: conditions.signInRiskLevels,
    flows: conditions.authenticationFlows?.transferMethods ?? [],
    limits: limitsOf(conditions),
    controls: grantControls ? controlsOf(grantControls) : [],
    isEither: grantControls?.operator === 'OR',
  }));
