import { Unread } from '../../engine/read.ts';
import { fail, type Judgement, pass, type Rule, ruleBuilder, unknown } from '../../engine/rule.ts';
import { inWords } from '../../engine/wording.ts';
import type { PeopleFacts } from './facts.ts';

const defineRule = ruleBuilder<PeopleFacts>();

function unread(fact: string): Judgement {
  return unknown(
    new Unread({
      cause: 'denied',
      permission: fact,
      message: `${fact} could not be read.`,
      cure: 'Open Connectors to see what each account could not read, mend that, and scan it again.',
    }),
  );
}

const UNREAD_DIRECTORY = 'The directory’s list of users';

const SCAN_AGAIN =
  'Scan the platform that you changed, under Connectors: this rule judges its latest scan, even in Verify fix.';

const departedActive = defineRule({
  code: 'people-departed-active',
  priority: 1,
  title: 'Close the accounts of people who have left',
  description:
    'Checks that nobody who is disabled or suspended in the directory, or was deleted from it, still has an active account in AWS, Slack or Parapet.',
  why: 'Switching off someone’s mailbox does not end their other passwords and keys. Nobody watches those accounts any more, and their owner can still use them.',
  steps: [
    'Confirm that the person has left, and is not only on leave.',
    'In AWS, remove the IAM user’s console password and deactivate its access keys. In Slack, deactivate the member. In Parapet, remove the member under Management.',
    'Add that platform to your checklist for leavers.',
    SCAN_AGAIN,
  ],
  guide:
    'Programs sometimes run on a leaver’s access keys or Slack token. See when each key was last used, and give such programs credentials of their own first.',
  link: 'https://learn.microsoft.com/en-us/microsoft-365/admin/add-users/remove-former-employee',
  benchmarks: [],
  asset: 'person-account',
  needs: ['account'],
  judge: ({ account: { isInDirectory, standing, isActive, isAdmin, platform } }) => {
    if (isInDirectory || standing === 'absent' || standing === 'no directory') return null;
    if (standing === 'active') return pass('Its owner is active in the directory.');
    if (isActive === false) return pass(`The ${platform} account is switched off.`);
    if (standing === 'unread') return unread(UNREAD_DIRECTORY);
    if (isActive === null) return unread(`Whether the ${platform} account is active`);
    return fail(
      `Its owner ${standing === 'deleted' ? 'was deleted from' : 'is switched off in'} the directory, but this ${platform} account is still active.`,
      isAdmin ? 'privileged' : 'none',
    );
  },
});

const adminWithoutMfa = defineRule({
  code: 'people-admin-without-mfa',
  priority: 1,
  title: 'Require MFA on every account of an admin of several platforms',
  description:
    'Checks that someone who is an admin on two or more platforms has MFA on each of those admin accounts.',
  why: 'People reuse passwords, and one platform can often reset or reach another. The account without MFA is the way into all of them.',
  steps: [
    'Ask the person to add an authenticator app or a security key on the platform named in the evidence.',
    'If they do not need to be an admin there, take the role away instead.',
    'Enforce MFA on that platform, so that the next admin cannot skip it.',
    SCAN_AGAIN,
  ],
  guide: 'Have them add a second method too, so that a lost phone does not lock an admin out.',
  link: 'https://www.cisa.gov/MFA',
  benchmarks: [],
  asset: 'person-account',
  needs: ['account'],
  judge: ({ account: { isActive, isAdmin, hasMfa, alsoAdminOn, maybeAdminOn, platform } }) => {
    if (isActive === false || isAdmin === false || hasMfa === 'none') return null;
    if (alsoAdminOn.length + maybeAdminOn.length === 0) return null;
    if (hasMfa === true) return pass(`Has MFA on ${platform}.`);
    if (hasMfa === null) return unread(`MFA on ${platform}`);
    if (isAdmin === null || isActive === null) return unread(`Who is an admin on ${platform}`);
    if (alsoAdminOn.length === 0) return unread(`Who is an admin on ${inWords(maybeAdminOn)}`);
    return fail(
      `Is an admin on ${platform} without MFA, and also an admin on ${inWords(alsoAdminOn)}.`,
      'privileged',
    );
  },
});

const ownerless = defineRule({
  code: 'people-ownerless-account',
  priority: 2,
  title: 'Find the owner of accounts that are in no directory',
  description:
    'Checks that each active account in AWS, Slack and Parapet belongs to someone in Microsoft 365 or Google Workspace. Guests, and nameless users with only access keys, are left out.',
  why: 'An account that belongs to nobody is never closed when its user leaves, and nobody notices if a stranger uses it.',
  steps: [
    'Find out who uses the account.',
    'If they are in the directory under another address, open them under Identity & Access and link the account.',
    'If they are an outsider, make the account a guest or accept the finding with an end date. If nobody uses it, switch it off.',
    SCAN_AGAIN,
  ],
  guide:
    'Accounts are joined by email address only, so an IAM user whose name is not an address has to be linked by hand, once.',
  link: 'https://www.cisecurity.org/controls/account-management',
  benchmarks: [],
  asset: 'person-account',
  needs: ['account'],
  judge: ({ account: { isInDirectory, isGuest, standing, isActive, hasEmail, ...rest } }) => {
    const isProgram = rest.hasMfa === 'none' && !hasEmail;
    if (isInDirectory || isGuest || isProgram || standing === 'no directory') return null;
    if (standing === 'deleted') return pass('Its owner is known, and has left.');
    if (standing === 'active' || standing === 'left') return pass('Its owner is in the directory.');
    if (isActive === false) return pass(`The ${rest.platform} account is switched off.`);
    if (standing === 'unread') return unread(UNREAD_DIRECTORY);
    if (isActive === null) return unread(`Whether the ${rest.platform} account is active`);
    return fail(
      hasEmail
        ? `Nobody in the directory has the address of this ${rest.platform} account.`
        : `This ${rest.platform} account has no address, and has not been linked to anyone.`,
      rest.isAdmin ? 'privileged' : 'none',
    );
  },
});

export const RULES: readonly Rule<PeopleFacts>[] = [departedActive, adminWithoutMfa, ownerless];
