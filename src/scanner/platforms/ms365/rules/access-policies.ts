import type { Demand } from '../access/coverage.ts';
import { ACCESS_FACTS, judgeAccess, unlessDefaults } from '../access/judge-access.ts';
import { defineRule, LEARN } from '../define.ts';
import { MFA_CONTROLS } from './mfa-policies.ts';
import { ALL_USERS_AND_APPS, NEW_POLICY, SECURITY_DEFAULTS, SWITCH_ON } from './wording.ts';

const LEGACY: Demand = {
  does: 'blocks legacy authentication for all users',
  of: 'everyone',
  controls: [],
  clientTypes: ['exchangeActiveSync', 'other'],
};
const DEVICE_CODE: Demand = {
  does: 'blocks the device code flow for all users',
  of: 'everyone',
  controls: [],
  when: { condition: 'flows', value: 'deviceCodeFlow' },
};
const MANAGED: Demand = {
  does: 'requires a managed device of all users',
  of: 'everyone',
  controls: ['compliantDevice', 'domainJoinedDevice'],
};
const USER_RISK: Demand = {
  does: 'blocks or resets every user at high risk',
  of: 'everyone',
  controls: ['passwordChange', 'riskRemediation'],
  when: { condition: 'userRisk', value: 'high' },
};
const SIGN_IN_RISK: Demand = {
  does: 'blocks or challenges every sign-in at high risk',
  of: 'everyone',
  controls: MFA_CONTROLS,
  when: { condition: 'signInRisk', value: 'high' },
};

export const legacyAuth = defineRule({
  code: 'm365-legacy-auth',
  priority: 1,
  title: 'Block legacy authentication',
  description:
    'Checks that security defaults are on, or that enabled policies block Exchange ActiveSync and other legacy clients for all users.',
  why: 'Old protocols cannot ask for MFA, so password sprayers use them to go round it.',
  steps: [
    SECURITY_DEFAULTS,
    NEW_POLICY,
    ALL_USERS_AND_APPS,
    'Under Conditions > Client apps tick only Exchange ActiveSync clients and Other clients. Under Grant choose Block access.',
    SWITCH_ON,
  ],
  guide:
    'Filter the sign-in logs by client app first. Printers and scripts that send mail with a password will stop.',
  link: `${LEARN}/entra/identity/conditional-access/policy-block-legacy-authentication`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.2.3', 'CISA SCuBA: MS.AAD.1.1v1'],
  asset: 'tenant',
  needs: [],
  optional: ['securityDefaults', ...ACCESS_FACTS],
  judge: (facts) => unlessDefaults(facts.securityDefaults, judgeAccess(LEGACY, facts)),
});

export const deviceCodeFlow = defineRule({
  code: 'm365-device-code-flow',
  priority: 2,
  title: 'Block the device code flow',
  description: 'Checks that enabled policies block sign-in by device code for all users.',
  why: 'A victim who types an attacker’s code into Microsoft’s real page hands over a session, MFA included.',
  steps: [
    NEW_POLICY,
    ALL_USERS_AND_APPS,
    'Under Conditions > Authentication flows tick Device code flow. Under Grant choose Block access.',
    SWITCH_ON,
  ],
  guide:
    'Teams room devices and command-line tools on servers use this flow. If you must exclude them, exempt this finding and say which.',
  link: `${LEARN}/entra/identity/conditional-access/policy-block-authentication-flows`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.2.12', 'CISA SCuBA: MS.AAD.3.9v1'],
  asset: 'tenant',
  needs: [],
  optional: ACCESS_FACTS,
  judge: (facts) => judgeAccess(DEVICE_CODE, facts, 'P1'),
});

export const managedDevice = defineRule({
  code: 'm365-managed-device',
  priority: 3,
  title: 'Require a managed device',
  description:
    'Checks that enabled policies require a compliant or hybrid-joined device of all users.',
  why: 'Stolen credentials are of little use if they work only on the company’s own devices.',
  steps: [
    'Enrol the company’s devices in Intune, and give them a compliance policy.',
    NEW_POLICY,
    ALL_USERS_AND_APPS,
    'Under Grant tick Require device to be marked as compliant, or Require Microsoft Entra hybrid joined device.',
    SWITCH_ON,
  ],
  guide:
    'Personal devices lose access, and so do guests unless your cross-tenant settings trust their organization’s devices.',
  link: `${LEARN}/entra/identity/conditional-access/policy-all-users-device-compliance`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.2.9', 'CISA SCuBA: MS.AAD.3.7v1'],
  asset: 'tenant',
  needs: [],
  optional: ACCESS_FACTS,
  judge: (facts) => judgeAccess(MANAGED, facts, 'P1'),
});

export const userRiskPolicy = defineRule({
  code: 'm365-user-risk-policy',
  priority: 2,
  title: 'Act on users at high risk',
  description:
    'Checks that enabled policies block any user at high risk, or make them change their password.',
  why: 'Microsoft often knows that a password has leaked before you do. Without a policy, nothing happens.',
  steps: [
    NEW_POLICY,
    ALL_USERS_AND_APPS,
    'Under Conditions > User risk tick High. Under Grant require risk remediation or a password change, or block access.',
    SWITCH_ON,
  ],
  guide:
    'Users need a registered MFA method to recover by themselves, and synced users need password writeback.',
  link: `${LEARN}/entra/identity/conditional-access/policy-risk-based-user`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.2.6', 'CISA SCuBA: MS.AAD.2.1v1'],
  asset: 'tenant',
  needs: [],
  optional: ACCESS_FACTS,
  judge: (facts) => judgeAccess(USER_RISK, facts, 'P2'),
});

export const signInRiskPolicy = defineRule({
  code: 'm365-sign-in-risk-policy',
  priority: 2,
  title: 'Act on sign-ins at high risk',
  description:
    'Checks that enabled policies with a sign-in risk condition block any sign-in at high risk, or require MFA of it.',
  why: 'A sign-in from an anonymous address or with a replayed token should not get in as easily as any other.',
  steps: [
    NEW_POLICY,
    ALL_USERS_AND_APPS,
    'Under Conditions > Sign-in risk tick High and Medium. Under Grant require multifactor authentication, and under Session set Sign-in frequency to Every time.',
    SWITCH_ON,
  ],
  guide:
    'Keep sign-in risk and user risk in separate policies: a policy with both applies only when both are met.',
  link: `${LEARN}/entra/identity/conditional-access/policy-risk-based-sign-in`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.2.7', 'CISA SCuBA: MS.AAD.2.3v1'],
  asset: 'tenant',
  needs: [],
  optional: ACCESS_FACTS,
  judge: (facts) => judgeAccess(SIGN_IN_RISK, facts, 'P2'),
});
