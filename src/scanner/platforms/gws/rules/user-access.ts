import { counted } from '../../../../shared/counted.ts';
import { sortedSet } from '../../../engine/order.ts';
import { type Judgement, pass } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, helpPage } from '../define.ts';
import type { SignInWarning, User } from '../facts.ts';
import { COMPROMISE, SUSPICION, type WarningKind } from '../warnings.ts';
import { failFor, OPEN_USER } from './user-judgements.ts';

const BROAD_SCOPES: [RegExp, string][] = [
  [/^https:\/\/mail\.google\.com\/?$/, 'all of Gmail'],
  [/^https:\/\/www\.googleapis\.com\/auth\/drive$/, 'all of Drive'],
  [/^https:\/\/www\.googleapis\.com\/auth\/admin\./, 'admin access'],
];

function broadAccess(scopes: string[]): string[] {
  return sortedSet(
    BROAD_SCOPES.filter(([pattern]) => scopes.some((scope) => pattern.test(scope))).map(
      ([, words]) => words,
    ),
  );
}

function judgeWarnings(
  user: User,
  warnings: SignInWarning[],
  { days, events }: WarningKind,
): Judgement {
  if (warnings.length === 0) return pass(`Google raised no such warning in the last ${days} days.`);
  const told = warnings.map(({ event, day }) => `${events[event]} on ${day}`);
  return failFor(user, `Google warned of ${inWords(told)}.`);
}

export const appPasswords = defineRule({
  code: 'gws-app-passwords',
  priority: 2,
  title: 'Revoke Google app passwords',
  description: 'Checks that no active user has an application-specific password.',
  why: 'An app password opens the mailbox by itself, skipping 2-Step Verification.',
  steps: [
    OPEN_USER,
    'Open Security, then Application-specific password.',
    'Revoke each one, and have the app use Sign in with Google instead.',
  ],
  guide: 'Scanners and old mail programs often use one. A device can use the SMTP relay instead.',
  link: helpPage(2537800),
  benchmarks: [],
  asset: 'user',
  requires: ['securityScope'],
  needs: ['user', 'appPasswords'],
  judge: ({ user, appPasswords: names }) => {
    if (names === null) return null;
    return names.length > 0
      ? failFor(user, `Has ${counted(names.length, 'app password')}: ${inWords(names)}.`)
      : pass('Has no app password.');
  },
});

export const riskyApps = defineRule({
  code: 'gws-risky-oauth-app',
  priority: 2,
  title: 'Review apps with full access to Gmail, Drive or admin',
  description:
    'Checks that no active user has given a third-party app all of Gmail, all of Drive or an admin scope.',
  why: 'The app keeps that access with no password or second step, and so does whoever breaks into its maker.',
  steps: [
    OPEN_USER,
    'Open Security, then Connected applications, and remove each app that is not needed.',
    'To stop it coming back, block it under Security > Access and data control > API controls.',
  ],
  guide:
    'Backup tools and mail programs need such access. Exempt the user once you have checked the app and its maker.',
  link: helpPage(7281227),
  benchmarks: ['CIS Google Workspace 1.3: 4.2.1.2'],
  asset: 'user',
  requires: ['securityScope'],
  needs: ['user', 'apps'],
  judge: ({ user, apps }) => {
    if (apps === null) return null;
    const risky = apps.flatMap(({ name, scopes }) => {
      const access = broadAccess(scopes);
      return access.length > 0 ? `${name} (${access.join(', ')})` : [];
    });
    return risky.length > 0
      ? failFor(user, `Has given broad access to ${inWords(risky)}.`)
      : pass('No third-party app has all of Gmail, all of Drive or admin access.');
  },
});

export const compromisedAccount = defineRule({
  code: 'gws-compromised-account',
  priority: 1,
  title: 'Secure accounts that Google says were attacked',
  description:
    'Looks for a leaked password, a hijacking or a government-backed attack in the last 30 days.',
  why: 'Google raises these when it has evidence, so someone else may already have been in the account.',
  steps: [
    OPEN_USER,
    'Reset their password, then under Security reset their sign-in cookies.',
    'Remove app passwords, connected apps and recovery details that they do not recognise.',
    'Check their Gmail for forwarding, filters and delegates.',
  ],
  guide:
    'The warning stays in the log, so this fails for 30 days. Exempt the user once the account is secured.',
  link: helpPage(2984349),
  benchmarks: [],
  asset: 'user',
  requires: ['compromiseLog'],
  needs: ['user', 'compromises'],
  judge: ({ user, compromises }) => {
    // Two of these events suspend the account, and must not thereby hide themselves.
    const isLockedOut = user.isSuspendedByGoogle && compromises.length > 0;
    return user.isActive === false && !isLockedOut
      ? null
      : judgeWarnings(user, compromises, COMPROMISE);
  },
});

export const suspiciousLogin = defineRule({
  code: 'gws-suspicious-login',
  priority: 2,
  title: 'Look into suspicious Google sign-ins',
  description: 'Looks for a sign-in that Google marked as suspicious in the last 7 days.',
  why: 'Whoever tried may well have had the right password, even if Google stopped them.',
  steps: [
    'In the Google Admin console, open Reporting > Audit and investigation > User log events.',
    'Find the sign-in, and ask the user whether the time and place were theirs.',
    'If not, reset their password and their sign-in cookies.',
  ],
  guide: 'Travel and VPNs cause false alarms. The finding passes again after 7 days.',
  link: helpPage(7102416),
  benchmarks: [],
  asset: 'user',
  requires: ['suspicionLog'],
  needs: ['user', 'suspicions'],
  judge: ({ user, suspicions }) =>
    user.isActive === false ? null : judgeWarnings(user, suspicions, SUSPICION),
});
