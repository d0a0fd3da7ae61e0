import { DAY, dayOf } from '../../../../shared/domain/time.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { defineRule, LEARN } from '../define.ts';
import { exposureOf } from './exposure.ts';
import { OPEN_USER } from './wording.ts';

const IDLE_DAYS = 90;
const OPEN_RISKS = new Map([
  ['atRisk', 'at risk'],
  ['confirmedCompromised', 'confirmed as compromised'],
]);
const CLOSED_RISKS = ['none', 'confirmedSafe', 'remediated', 'dismissed'];

export const riskyUser = defineRule({
  code: 'm365-risky-user',
  priority: 1,
  title: 'Secure users at high risk',
  description:
    'Checks that ID Protection does not rate an enabled user as at high risk or as compromised.',
  why: 'A high rating usually means that the password has been found for sale, or that someone else has used it.',
  steps: [
    'In the Microsoft Entra admin center, open ID Protection > Risky users, and read the user’s detections.',
    'Reset the password, and revoke the user’s sessions.',
    'Check their MFA methods, inbox rules and app consents for anything that they did not add.',
  ],
  guide: 'Dismiss the risk only when you know what caused it: dismissing changes nothing else.',
  link: `${LEARN}/entra/id-protection/howto-identity-protection-remediate-unblock`,
  benchmarks: [],
  asset: 'user',
  requires: ['risks'],
  needs: ['user', 'risk'],
  optional: ['roles'],
  judge: ({ user, risk, roles }) => {
    if (!user.isEnabled) return null;
    if (!risk || CLOSED_RISKS.includes(risk.state)) return pass('Has no open risk.');
    const state = OPEN_RISKS.get(risk.state);
    if (state && risk.level === 'high')
      return fail(`Is ${state}, at level high.`, exposureOf(roles));
    if (state && ['none', 'low', 'medium'].includes(risk.level)) {
      return pass(`Is ${state}, at level ${risk.level}.`);
    }
    throw new Error(`the risk is ${risk.state}, at level ${risk.level}.`);
  },
});

export const userMfaRegistered = defineRule({
  code: 'm365-user-mfa-registered',
  priority: 2,
  title: 'Register MFA for every user',
  description: 'Checks that each enabled member has registered an MFA method.',
  why: 'Until a user registers, their password is all that it takes, even to register.',
  steps: [
    'Have the user open aka.ms/mysecurityinfo and add a passkey or Microsoft Authenticator.',
    'If nobody signs in as this account, as with a shared mailbox or a room, open it in Entra ID > Users and disable it.',
  ],
  guide:
    'Registering does not enforce MFA: that takes security defaults or a policy. A federated user’s methods at another provider are not visible.',
  link: `${LEARN}/entra/identity/authentication/how-to-mfa-registration-campaign`,
  benchmarks: ['CIS Microsoft 365 6.0: 5.2.3.4'],
  asset: 'user',
  requires: ['registrations'],
  needs: ['user'],
  optional: ['hasMfa', 'roles'],
  judge: ({ user, hasMfa, roles }) => {
    if (!user.isEnabled || user.isGuest) return null;
    if (hasMfa instanceof Unread) return unknown(hasMfa);
    return hasMfa ? pass('Has an MFA method.') : fail('Has no MFA method.', exposureOf(roles));
  },
});

export const inactiveUser = defineRule({
  code: 'm365-inactive-user',
  priority: 2,
  title: 'Disable accounts that nobody uses',
  description: 'Checks that each enabled account older than 90 days has signed in within 90 days.',
  why: 'Nobody notices when a forgotten account is taken over, and a leaver’s may still work.',
  steps: [
    OPEN_USER,
    'Choose Edit under Account status, and clear Account enabled. Delete a guest who is no longer needed.',
  ],
  guide:
    'Ask first about people on long leave. Sign in with each emergency account every quarter, which also proves that it works.',
  link: `${LEARN}/entra/identity/monitoring-health/howto-manage-inactive-user-accounts`,
  benchmarks: [],
  asset: 'user',
  requires: ['signIns'],
  needs: ['user'],
  optional: ['lastSignIn', 'roles'],
  judge: ({ user, lastSignIn, roles }, { asset, now }) => {
    if (!user.isEnabled) return null;
    const since = now - IDLE_DAYS * DAY;
    // Graph has no creation date for the oldest accounts.
    if ((asset.createdAt ?? 0) >= since) return pass('Was created within the last 90 days.');
    if (lastSignIn instanceof Unread) return unknown(lastSignIn);
    if (!lastSignIn) return fail('Has no successful sign-in on record.', exposureOf(roles));
    const at = Date.parse(lastSignIn);
    return at >= since
      ? pass('Signed in within the last 90 days.')
      : fail(`Last signed in on ${dayOf(at)}.`, exposureOf(roles));
  },
});
