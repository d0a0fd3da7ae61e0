import { counted } from '../../../../shared/counted.ts';
import { DAY, dayOf } from '../../../../shared/domain/time.ts';
import { fail, type Judgement, pass } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, helpPage } from '../define.ts';
import type { User } from '../facts.ts';
import { failFor, notGiven, OPEN_USER } from './user-judgements.ts';

const IDLE_DAYS = 90;
const SUPER_ADMINS = { least: 2, most: 4 };

const ENROLLING = [
  'Ask them to open myaccount.google.com, then Security, then 2-Step Verification.',
  'Have them add a passkey, a security key or an authenticator app.',
];

function judgeTwoStep(user: User, subject: string): Judgement {
  if (user.has2sv === null) return notGiven('whether this user has 2-Step Verification');
  return user.has2sv
    ? pass(`${subject} has 2-Step Verification.`)
    : failFor(user, `${subject} has not turned on 2-Step Verification.`);
}

export const adminTwoStep = defineRule({
  code: 'gws-admin-2sv',
  priority: 1,
  title: 'Turn on 2-Step Verification for Google admins',
  description: 'Checks that each active super admin and delegated admin has 2-Step Verification.',
  why: 'An admin can reset other people’s passwords, so one stolen password would open every account.',
  steps: [
    ...ENROLLING,
    'If they need not be an admin, open them in the Admin console and remove their roles instead.',
  ],
  guide: 'Have each admin register a spare key, or keep backup codes somewhere safe.',
  link: helpPage(9011373),
  benchmarks: ['CIS Google Workspace 1.3: 4.1.1.1'],
  asset: 'user',
  needs: ['user'],
  judge: ({ user }) => {
    if (user.isActive === false || user.role === 'user') return null;
    return user.role === null
      ? notGiven('whether this user is an admin')
      : judgeTwoStep(user, `This ${user.role}`);
  },
});

export const userTwoStep = defineRule({
  code: 'gws-user-2sv',
  priority: 2,
  title: 'Turn on 2-Step Verification for every Google user',
  description: 'Checks that each active user has turned on 2-Step Verification.',
  why: 'Their mailbox receives the password resets of every other service that they use.',
  steps: ENROLLING,
  guide:
    'Only the user can enrol. If they sign in through another identity provider that asks for MFA, exempt them and say so.',
  link: helpPage(175197),
  benchmarks: ['CIS Google Workspace 1.3: 4.1.1.3'],
  asset: 'user',
  needs: ['user'],
  judge: ({ user }) => (user.isActive === false ? null : judgeTwoStep(user, 'This user')),
});

export const superAdminCount = defineRule({
  code: 'gws-super-admin-count',
  priority: 2,
  title: 'Keep two to four super admins',
  description:
    'Checks that the organization has at least two active super admins, and at most four.',
  why: 'With one, a lost phone locks the company out. Each one more is another account that can do anything.',
  steps: [
    'In the Google Admin console, open Account > Admin roles and choose Super Admin.',
    'Under Admins, assign a second person, or unassign those who do not need it.',
    'Give those people a narrower role, such as User Management Admin.',
  ],
  guide: 'A super admin account is best kept apart from the one used for daily mail.',
  link: helpPage(9011373),
  benchmarks: ['CIS Google Workspace 1.3: 1.1.1, 1.1.2', 'GWS.COMMONCONTROLS.6.2v1'],
  asset: 'customer',
  needs: ['superAdmins'],
  judge: ({ superAdmins }) => {
    const { length } = superAdmins;
    const names = length > 0 ? `: ${inWords(superAdmins)}` : '';
    const evidence = `Has ${counted(length, 'active super admin')}${names}.`;
    return length < SUPER_ADMINS.least || length > SUPER_ADMINS.most
      ? fail(evidence, 'privileged')
      : pass(evidence);
  },
});

export const inactiveUser = defineRule({
  code: 'gws-inactive-user',
  priority: 2,
  title: 'Suspend Google accounts that nobody uses',
  description: 'Checks that each active account over 90 days old has signed in within 90 days.',
  why: 'Nobody notices when a forgotten account is broken into, and it often belongs to someone who left.',
  steps: [
    OPEN_USER,
    'Choose Suspend user, which keeps their data.',
    'Once their mail and files are handed over, delete or archive the account.',
  ],
  guide:
    'A suspended account receives no mail. An app that stays signed in may not count as a sign-in, so ask before suspending.',
  link: helpPage(33312),
  benchmarks: [],
  asset: 'user',
  needs: ['user'],
  judge: ({ user }, { asset: { createdAt }, now }) => {
    const { isActive, lastSignIn } = user;
    const cutOff = now - IDLE_DAYS * DAY;
    if (isActive === false) return null;
    if (createdAt !== null && createdAt >= cutOff) return pass('Was created in the last 90 days.');
    if (lastSignIn === null) return notGiven('when this user last signed in');
    if (lastSignIn === 'never') {
      return createdAt === null
        ? notGiven('when this user was created')
        : failFor(user, `Was created on ${dayOf(createdAt)} and has never signed in.`);
    }
    return lastSignIn < dayOf(cutOff)
      ? failFor(user, `Last signed in on ${lastSignIn}.`)
      : pass('Has signed in within the last 90 days.');
  },
});
