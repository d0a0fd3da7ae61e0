import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import type { Demand } from '../access/coverage.ts';
import {
  ACCESS_FACTS,
  judgeAccess,
  policiesOrNone,
  unlessDefaults,
} from '../access/judge-access.ts';
import { type AccessPolicy, NO_APPS } from '../access/policy.ts';
import { defineRule, LEARN } from '../define.ts';
import { ALL_USERS_AND_APPS, NEW_POLICY, SECURITY_DEFAULTS, SWITCH_ON } from './wording.ts';

export const MFA_CONTROLS = ['mfa', 'phishingResistant'];

const OF_EVERYONE: Demand = {
  does: 'requires MFA of all users',
  of: 'everyone',
  controls: MFA_CONTROLS,
  nearControls: ['singleFactor'],
};
const OF_ADMINS: Demand = {
  ...OF_EVERYONE,
  does: 'requires MFA of every admin role',
  of: 'admins',
};
const RESISTANT: Demand = {
  does: 'requires phishing-resistant MFA of every admin role',
  of: 'admins',
  controls: ['phishingResistant'],
  nearControls: ['mfa'],
};

function asksAnyone(policies: AccessPolicy[]): Judgement {
  const asking = policies.filter(
    ({ controls, includesAll, include, limits }) =>
      !limits.includes(NO_APPS) &&
      controls.some((control) => MFA_CONTROLS.includes(control)) &&
      (includesAll || Object.values(include).flat().length > 0),
  );
  const enabled = asking.filter(({ state }) => state === 'on').map(({ name }) => `“${name}”`);
  if (enabled.length > 0) return pass(`MFA is asked for by ${inWords(enabled)}.`);
  return fail(
    [
      'No enabled policy asks anyone for MFA.',
      ...asking.slice(0, 3).map(({ name, state }) => `“${name}” is ${state}.`),
      'The older per-user MFA setting is not visible to Parapet.',
    ].join(' '),
  );
}

export const mfaBaseline = defineRule({
  code: 'm365-mfa-baseline',
  priority: 1,
  title: 'Turn on multifactor authentication',
  description:
    'Checks that security defaults are on, or that at least one enabled Conditional Access policy asks for MFA.',
  why: 'With neither, a guessed or phished password opens a mailbox, its files and every connected app.',
  steps: [
    SECURITY_DEFAULTS,
    'With P1: create a Conditional Access policy that requires MFA of all users.',
  ],
  guide:
    'Tell staff first: they will be asked to register at their next sign-in. Security defaults also stop legacy protocols, which old scanners and mail clients may use. If you rely on per-user MFA, which only Graph’s beta shows, move to one of these.',
  link: `${LEARN}/entra/fundamentals/security-defaults`,
  benchmarks: [],
  asset: 'tenant',
  needs: [],
  optional: ['securityDefaults', 'accessPolicies'],
  judge: ({ securityDefaults, accessPolicies }) => {
    const policies = policiesOrNone(accessPolicies);
    return unlessDefaults(
      securityDefaults,
      policies instanceof Unread ? unknown(policies) : asksAnyone(policies),
    );
  },
});

export const mfaAllUsers = defineRule({
  code: 'm365-mfa-all-users',
  priority: 1,
  title: 'Require MFA of all users',
  description:
    'Checks that security defaults are on, or that enabled policies require MFA of everyone but the emergency accounts, in every app and place.',
  why: 'Attackers look for the one account, app or location that a policy leaves out.',
  steps: [
    NEW_POLICY,
    ALL_USERS_AND_APPS,
    'Under Grant choose Require authentication strength, and Multifactor authentication.',
    SWITCH_ON,
  ],
  guide:
    'Declare your emergency accounts in Parapet, so that excluding them passes. Scripts that sign in with a user’s password will stop: move them to an application identity.',
  link: `${LEARN}/entra/identity/conditional-access/policy-all-users-mfa-strength`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.2.2', 'CISA SCuBA: MS.AAD.3.2v2'],
  asset: 'tenant',
  needs: [],
  optional: ['securityDefaults', ...ACCESS_FACTS],
  judge: (facts) => unlessDefaults(facts.securityDefaults, judgeAccess(OF_EVERYONE, facts, 'P1')),
});

export const mfaAdmins = defineRule({
  code: 'm365-mfa-admins',
  priority: 1,
  title: 'Require MFA of admins',
  description:
    'Checks that security defaults are on, or that enabled policies require MFA of each privileged role in use and each of its holders.',
  why: 'One admin’s password would be enough to read all mail, add accounts and switch off every other defence.',
  steps: [
    NEW_POLICY,
    'Under Users choose Directory roles and tick the admin roles. Exclude only your emergency accounts.',
    'Under Target resources include All resources, and under Grant require multifactor authentication.',
    SWITCH_ON,
  ],
  guide:
    'Name the roles, not today’s admins, so that the next admin is covered too. Have each admin register a method before you switch it on.',
  link: `${LEARN}/entra/identity/conditional-access/policy-old-require-mfa-admin`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.2.1'],
  asset: 'tenant',
  needs: [],
  optional: ['securityDefaults', ...ACCESS_FACTS],
  judge: (facts) => unlessDefaults(facts.securityDefaults, judgeAccess(OF_ADMINS, facts, 'P1')),
});

export const adminPhishingResistant = defineRule({
  code: 'm365-admin-phishing-resistant',
  priority: 2,
  title: 'Require phishing-resistant MFA of admins',
  description:
    'Checks that enabled policies let each privileged role in use sign in only with a passkey, Windows Hello or a certificate.',
  why: 'A fake sign-in page can relay a code or a push prompt. It cannot relay a passkey.',
  steps: [
    'Have every admin register a passkey or a security key.',
    NEW_POLICY,
    'Under Users tick the admin roles, and under Target resources include All resources.',
    'Under Grant choose Require authentication strength, and Phishing-resistant MFA.',
    SWITCH_ON,
  ],
  guide:
    'An admin without such a method is locked out once this is on. Keep the emergency accounts excluded.',
  link: `${LEARN}/entra/identity/conditional-access/policy-admin-phish-resistant-mfa`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.2.5', 'CISA SCuBA: MS.AAD.3.6v1'],
  asset: 'tenant',
  needs: [],
  optional: ACCESS_FACTS,
  judge: (facts) => judgeAccess(RESISTANT, facts, 'P1'),
});
