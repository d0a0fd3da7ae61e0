import { counted } from '../../../../shared/counted.ts';
import { dayOf } from '../../../../shared/domain/time.ts';
import { helpPage } from '../define.ts';
import { choice, type Fault, mustBe, policyRule, stepsAt } from './policy-rule.ts';

const TWO_STEP_PAGE = 'Security > Authentication > 2-step verification';
const LEAST_PASSWORD_LENGTH = 12;
const MOST_SESSION_HOURS = 12;

function enforcementFault(enforcedFrom: unknown, { now }: { now: number }): Fault {
  const from = typeof enforcedFrom === 'string' ? Date.parse(enforcedFrom) : NaN;
  if (Number.isNaN(from)) return undefined;
  if (from <= 0) return '2-Step Verification is not enforced.';
  return from > now ? `2-Step Verification is not enforced until ${dayOf(from)}.` : null;
}

function lengthFault(length: unknown): Fault {
  if (typeof length !== 'number') return undefined;
  return length < LEAST_PASSWORD_LENGTH
    ? `Passwords may be as short as ${length} characters.`
    : null;
}

function sessionFault(duration: unknown): Fault {
  const seconds = typeof duration === 'string' && /^(\d+(?:\.\d+)?)s$/.exec(duration)?.[1];
  if (!seconds) return undefined;
  const hours = Math.ceil(Number(seconds) / 3600);
  if (hours === 0) return 'Web sessions have no time limit.';
  if (hours <= MOST_SESSION_HOURS) return null;
  return `Web sessions last ${hours % 24 === 0 ? counted(hours / 24, 'day') : `${hours} hours`}.`;
}

export const twoStepEnforced = policyRule({
  code: 'gws-2sv-enforced',
  priority: 1,
  title: 'Enforce 2-Step Verification',
  description:
    'Checks that each organizational unit and group may turn on 2-Step Verification, and already has to.',
  why: 'While it is a choice, some people will skip it, and one phished password opens their mail and files.',
  steps: stepsAt(
    TWO_STEP_PAGE,
    'Tick Allow users to turn on 2-Step Verification.',
    'Set Enforcement to On, and give new users an enrollment period of a few days.',
  ),
  guide:
    'Whoever has not enrolled is locked out once enforcement begins. Work through the users without 2-Step Verification first.',
  link: helpPage(9176657),
  benchmarks: ['CIS Google Workspace 1.3: 4.1.1.3', 'GWS.COMMONCONTROLS.1.2v1'],
  checks: [
    mustBe(
      true,
      'security.two_step_verification_enrollment',
      'allowEnrollment',
      'Users are not allowed to turn on 2-Step Verification.',
    ),
    {
      setting: 'security.two_step_verification_enforcement',
      field: 'enforcedFrom',
      fault: enforcementFault,
    },
  ],
  passes: '2-Step Verification is enforced.',
});

export const twoStepMethods = policyRule({
  code: 'gws-2sv-methods',
  priority: 3,
  title: 'Stop accepting codes by text or phone call',
  description: 'Checks that 2-Step Verification does not accept text messages or voice calls.',
  why: 'A phone number can be taken over by talking its carrier into moving it to another SIM.',
  steps: stepsAt(
    TWO_STEP_PAGE,
    'Under Methods, choose Any except verification codes via text, phone call, or Only security key.',
  ),
  guide:
    'People whose only second step is a text message will be locked out. Have them add a passkey or an authenticator app first.',
  link: helpPage(9176657),
  benchmarks: ['GWS.COMMONCONTROLS.1.3v1'],
  checks: [
    choice('security.two_step_verification_enforcement_factor', 'allowedSignInFactorSet', {
      ALL: 'Codes sent by text or phone call are accepted.',
      NO_TELEPHONY: null,
      PASSKEY_ONLY: null,
      PASSKEY_PLUS_SECURITY_CODE: null,
      PASSKEY_PLUS_IP_BOUND_SECURITY_CODE: null,
    }),
  ],
  passes: 'Codes sent by text or phone call are not accepted.',
});

export const superAdminRecovery = policyRule({
  code: 'gws-super-admin-recovery',
  priority: 2,
  title: 'Turn off self-recovery for super admins',
  description:
    'Checks that a super admin cannot reset their own password through a recovery phone or address.',
  why: 'Whoever takes over that personal phone or mailbox could take over the whole organization.',
  steps: stepsAt(
    'Security > Authentication > Account recovery',
    'Under Super admin account recovery, untick Allow super admins to recover their account.',
  ),
  guide: 'Make sure first that there is a second super admin, who can reset the other’s password.',
  link: helpPage(9436964),
  benchmarks: ['CIS Google Workspace 1.3: 4.1.2.1', 'GWS.COMMONCONTROLS.8.1v1'],
  checks: [
    mustBe(
      false,
      'security.super_admin_account_recovery',
      'enableAccountRecovery',
      'Super admins can recover their own accounts.',
    ),
  ],
  passes: 'Super admins cannot recover their own accounts.',
  exposure: 'privileged',
});

export const passwordPolicy = policyRule({
  code: 'gws-password-policy',
  priority: 3,
  title: 'Require long, strong passwords in Google Workspace',
  description:
    'Checks that passwords must be strong, have at least 12 characters and cannot be used again.',
  why: 'Short and reused passwords are the first that attackers try.',
  steps: stepsAt(
    'Security > Authentication > Password management',
    'Tick Enforce strong password, and set the minimum length to 12 or more.',
    'Untick Allow password reuse.',
  ),
  guide:
    'Today’s passwords stay as they are unless you also tick Enforce password policy at next sign-in.',
  link: helpPage(139399),
  benchmarks: [
    'CIS Google Workspace 1.3: 4.1.5.1',
    'GWS.COMMONCONTROLS.5.1v1',
    'GWS.COMMONCONTROLS.5.2v1',
    'GWS.COMMONCONTROLS.5.5v1',
  ],
  checks: [
    choice('security.password', 'allowedStrength', {
      STRONG: null,
      WEAK: 'Weak passwords are allowed.',
    }),
    { setting: 'security.password', field: 'minimumLength', fault: lengthFault },
    mustBe(false, 'security.password', 'allowReuse', 'Old passwords may be used again.'),
  ],
  passes: 'Passwords must be strong, new and at least 12 characters long.',
});

export const sessionLength = policyRule({
  code: 'gws-session-length',
  priority: 3,
  title: 'End Google web sessions within 12 hours',
  description: 'Checks that people have to sign in to Google again after at most 12 hours.',
  why: 'A stolen browser cookie works, with no password or second step, until its session ends.',
  steps: stepsAt(
    'Security > Access and data control > Google session control',
    'Set Web session duration to 12 hours or less.',
  ),
  guide:
    'Not every edition has this setting. It applies from each person’s next sign-in, and not to mobile apps.',
  link: helpPage(7576830),
  benchmarks: ['CIS Google Workspace 1.3: 4.2.4.1', 'GWS.COMMONCONTROLS.4.1v1'],
  checks: [
    { setting: 'security.session_controls', field: 'webSessionDuration', fault: sessionFault },
  ],
  passes: 'Web sessions end within 12 hours.',
});
