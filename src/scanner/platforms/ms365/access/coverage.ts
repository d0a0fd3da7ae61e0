import { sortBy, sortedSet } from '../../../engine/order.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import type { AccessPolicy, Audience } from './policy.ts';
import { admins, everyone, exclusionOf, isIncluded, reaches, type Subject } from './subjects.ts';

/** What Conditional Access must do for a rule to pass. */
export interface Demand {
  /** Completes "No policy …". */
  does: string;
  of: 'everyone' | 'admins';
  /** Any of these is good enough. Blocking always is. */
  controls: readonly string[];
  /** Weaker controls that make a policy worth naming as a near miss. */
  nearControls?: readonly string[];
  /** The one condition that the policy must have. */
  when?: { condition: Condition; value: string };
  clientTypes?: readonly string[];
}

type Condition = 'userRisk' | 'signInRisk' | 'flows';

const MODERN_CLIENTS = ['browser', 'mobileAppsAndDesktopClients'];
const NOBODY: Audience = { people: [], groupNames: {} };
const NEAR_MISSES_SHOWN = 3;
const CONDITIONS: Record<Condition, (values: string) => string> = {
  userRisk: (levels) => `applies only at ${levels} user risk`,
  signInRisk: (levels) => `applies only at ${levels} sign-in risk`,
  flows: (flows) => `applies only to ${flows}`,
};
const WORDS: Record<string, string> = {
  browser: 'browsers',
  mobileAppsAndDesktopClients: 'mobile and desktop apps',
  exchangeActiveSync: 'Exchange ActiveSync',
  other: 'other legacy clients',
  mfa: 'ordinary MFA',
  phishingResistant: 'phishing-resistant MFA',
  singleFactor: 'a single factor',
  compliantDevice: 'a compliant device',
  domainJoinedDevice: 'a hybrid-joined device',
  approvedApplication: 'an approved app',
  compliantApplication: 'a protected app',
  termsOfUse: 'terms of use',
  customControl: 'a custom control',
};

const worded = (names: readonly string[]): string =>
  inWords(names.map((name) => WORDS[name] ?? name));

function hasClient({ clientTypes }: AccessPolicy, type: string): boolean {
  return clientTypes.includes('all') || clientTypes.includes(type);
}

/** Why the policy does not meet the demand for anybody. */
function flawsOf(policy: AccessPolicy, { controls, when }: Demand): string[] {
  const weak = policy.controls.filter((one) => one !== 'block' && !controls.includes(one));
  const isStrong = weak.length < policy.controls.length && (!policy.isEither || weak.length === 0);
  const conditions = (Object.keys(CONDITIONS) as Condition[]).filter((name) =>
    name === when?.condition ? !policy[name].includes(when.value) : policy[name].length > 0,
  );
  return [
    ...(policy.state === 'on' ? [] : [`is ${policy.state}`]),
    ...(isStrong ? [] : [`accepts ${worded(weak) || 'any sign-in'}`]),
    ...conditions.map((name) => CONDITIONS[name](inWords(policy[name]))),
    ...policy.limits,
  ];
}

/** Whether whoever wrote the policy seems to have meant it for this. */
function isMeantFor(policy: AccessPolicy, demand: Demand): boolean {
  const { when, clientTypes, controls, nearControls = [] } = demand;
  if (when) return policy[when.condition].length > 0;
  if (clientTypes) {
    const modern = policy.clientTypes.some((type) => MODERN_CLIENTS.includes(type));
    return !modern && policy.clientTypes.some((type) => clientTypes.includes(type));
  }
  return policy.controls.some((one) => controls.includes(one) || nearControls.includes(one));
}

function nearMiss(
  policy: AccessPolicy,
  demand: Demand,
  left: Subject[],
  audience: Audience,
): string[] {
  const clients = (demand.clientTypes ?? MODERN_CLIENTS).filter((type) => !hasClient(policy, type));
  const excluded = sortedSet(left.flatMap((one) => exclusionOf(policy, one, audience) ?? []));
  const omitted = left.filter((one) => !isIncluded(policy, one)).map(({ label }) => label);
  const shown = demand.of === 'everyone' ? omitted.slice(0, 1) : omitted;
  return [
    ...flawsOf(policy, demand),
    ...(clients.length > 0 ? [`leaves out ${worded(clients)}`] : []),
    ...(omitted.length > 0 ? [`does not include ${inWords(shown)}`] : []),
    ...(excluded.length > 0 ? [`excludes ${inWords(excluded)}`] : []),
  ];
}

function namesPeople({ include, exclude }: AccessPolicy): boolean {
  return [include.users, include.groups, exclude.users, exclude.groups].some(
    ({ length }) => length,
  );
}

/** Passes if the policies, alone or together, meet the demand for all but emergency accounts. */
export function judgeCoverage(
  demand: Demand,
  policies: readonly AccessPolicy[],
  read: Audience | Unread,
): Judgement {
  const sound = policies.filter((policy) => flawsOf(policy, demand).length === 0);
  const clientTypes = demand.clientTypes ?? MODERN_CLIENTS;
  const relevant = sound.filter((policy) => clientTypes.some((type) => hasClient(policy, type)));
  const isBlind = read instanceof Unread;
  const audience = isBlind ? NOBODY : read;
  // Without the audience, only a policy that needs no looking up can be trusted to reach everyone.
  const usable = isBlind
    ? relevant.filter((policy) => !namesPeople(policy) && policy.exclude.roles.length === 0)
    : relevant;
  const subjects = (demand.of === 'admins' && !isBlind ? admins : everyone)(policies, audience);
  const left = subjects.filter((subject) =>
    clientTypes.some(
      (type) => !usable.some((one) => hasClient(one, type) && reaches(one, subject)),
    ),
  );

  if (left.length === 0) {
    const names = usable
      .filter((policy) => subjects.some((subject) => reaches(policy, subject)))
      .map(({ name }) => `“${name}”`);
    return pass(`Conditional Access ${demand.does}, through ${inWords(sortedSet(names))}.`);
  }
  if (isBlind && relevant.length > 0) return unknown(read);

  const misses = policies
    .filter((policy) => isMeantFor(policy, demand))
    .map((policy) => {
      const flaws = nearMiss(policy, demand, left, audience);
      // A policy that only needs switching on is the nearest of all.
      const distance = flaws.length * 2 - Number(policy.state !== 'on');
      return { name: policy.name, flaws, order: `${distance}`.padStart(3) + policy.name };
    });
  const nearest = sortBy(misses, ({ order }) => order)
    .filter(({ flaws }) => flaws.length > 0)
    .slice(0, NEAR_MISSES_SHOWN)
    .map(({ name, flaws }) => `“${name}” ${inWords(flaws)}.`);
  return fail(
    [`No policy ${demand.does}.`, ...nearest].join(' '),
    demand.of === 'admins' ? 'privileged' : 'none',
  );
}
