import { DAY, dayOf } from '../../../../shared/domain/time.ts';
import type { Exposure } from '../../../../shared/domain/verdict.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, LEARN } from '../define.ts';
import { OPEN_USER } from './wording.ts';

const IDLE_DAYS = 90;
const OPEN_RISKS = new Map([
  ['atRisk', 'at risk'],
  ['confirmedCompromised', 'confirmed as compromised'],
]);
const CLOSED_RISKS = ['none', 'confirmedSafe', 'remediated', 'dismissed'];

function exposureOf(roles: string[] | Unread): Exposure {
  return roles instanceof Unread || roles.length === 0 ? 'none' : 'privileged';
}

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

export const inboxForwarding = defineRule({
  code: 'm365-inbox-forwarding',
  priority: 1,
  title: 'Stop inbox rules that forward mail outside',
  description:
    'Checks that no enabled inbox rule forwards or redirects mail to an address outside the verified domains.',
  why: 'It is the first thing that an invoice fraudster sets up, and it goes on working after the password is changed.',
  steps: [
    'Ask the user whether they made the rule. If not, reset their password and revoke their sessions.',
    'Have them delete it in Outlook under Settings > Mail > Rules, or use Remove-InboxRule in Exchange Online PowerShell.',
    'In the Defender portal, open the outbound anti-spam policy and set Automatic forwarding rules to Off.',
  ],
  guide:
    'Note the rule before you delete it: it is evidence. Forwarding that is set on the mailbox itself, or by a mail flow rule, is not visible to Parapet.',
  link: `${LEARN}/defender-office-365/outbound-spam-policies-external-email-forwarding`,
  benchmarks: [],
  asset: 'user',
  requires: ['mailboxAccess', 'domains'],
  needs: ['forwarding', 'domains'],
  optional: ['roles'],
  judge: ({ forwarding, domains, roles }) => {
    if (!forwarding) return null;
    // Exchange writes a recipient from the company's own address book as a path, /o=….
    const isOutside = (address: string): boolean =>
      address.includes('@') &&
      !domains.some(({ name, isVerified }) => isVerified && address.endsWith(`@${name}`));
    const leaks = forwarding.flatMap(({ rule, to }) =>
      to.some(isOutside)
        ? `The rule “${rule}” sends mail to ${inWords(to.filter(isOutside))}.`
        : [],
    );
    if (leaks.length > 0) return fail(leaks.slice(0, 5).join(' '), exposureOf(roles));
    const vague = forwarding.find(({ to }) => to.some((one) => !/@|^\/o=/.test(one)));
    if (vague) throw new Error(`the rule “${vague.rule}” forwards to someone with no address.`);
    return pass('No inbox rule sends mail outside the company’s domains.');
  },
});
