import { DAY, dayOf } from '../../../../shared/domain/time.ts';
import type { Exposure } from '../../../../shared/domain/verdict.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../engine/rule.ts';
import { inWords } from '../../../engine/wording.ts';
import { defineRule, HELP, IDLE_DAYS } from '../define.ts';
import { isAdmin, type Member } from '../facts.ts';
import { missingScope } from '../failures.ts';

const FEWEST_ADMINS = 2;
const MOST_ADMINS = 4;
const MANAGE_MEMBERS =
  'In Slack, open Admin > Manage members, and open the menu beside the person.';
const DEACTIVATE = `${HELP}/204475027-Deactivate-a-members-account`;
const NO_EMAIL: Judgement = {
  verdict: 'unknown',
  gap: missingScope('users:read.email', 'users.list'),
};

function exposureOf(member: Member): Exposure {
  return isAdmin(member) ? 'privileged' : 'none';
}

export const adminCount = defineRule({
  code: 'slack-admin-count',
  priority: 3,
  title: 'Keep two to four Slack owners and admins',
  description: 'Counts the active owners and admins of the workspace.',
  why: 'A lone owner who leaves takes the workspace with them, and every extra admin is another account to steal.',
  steps: [
    MANAGE_MEMBERS,
    'Choose Change account type, and make them a full member, or an admin if you have too few.',
  ],
  guide: 'Only an owner can demote an admin, and only the primary owner can demote an owner.',
  link: `${HELP}/218124397-Change-a-members-role`,
  benchmarks: [],
  asset: 'workspace',
  needs: ['admins'],
  judge: ({ admins }) => {
    const count = admins.length === 1 ? '1 owner or admin' : `${admins.length} owners and admins`;
    const evidence = `Has ${count}: ${inWords(admins)}.`;
    return admins.length < FEWEST_ADMINS || admins.length > MOST_ADMINS
      ? fail(evidence, 'privileged')
      : pass(evidence);
  },
});

export const externalMember = defineRule({
  code: 'slack-external-member',
  priority: 2,
  title: 'Make outsiders guests in Slack',
  description: 'Checks that each full member’s address is in one of the company’s domains.',
  why: 'A full member reads every public channel, and an outside address goes on working after the contract ends.',
  steps: [
    MANAGE_MEMBERS,
    'For an outsider choose Change account type, and a guest role. For an employee, change the address to their work one.',
  ],
  guide:
    'Guest accounts need a paid plan, and can be given an end date. Slack Connect needs no account at all.',
  link: `${HELP}/202518103-Understand-guest-roles-in-Slack`,
  benchmarks: [],
  asset: 'member',
  requires: ['companyDomains'],
  needs: ['member', 'companyDomains'],
  judge: ({ member, companyDomains }) => {
    const { email, isActive, role } = member;
    if (!isActive || role === 'Guest') return null;
    if (!email) return NO_EMAIL;
    const domain = email.slice(email.lastIndexOf('@') + 1);
    return companyDomains.some((own) => domain === own || domain.endsWith(`.${own}`))
      ? pass(`${email} is a company address.`)
      : fail(`${email} is not in a domain of the company’s.`, exposureOf(member));
  },
});

export const departedMember = defineRule({
  code: 'slack-departed-member',
  priority: 1,
  title: 'Deactivate leavers in Slack',
  description:
    'Checks that no active member’s address belongs to a suspended Google or a disabled Microsoft account.',
  why: 'Closing someone’s mailbox does not sign them out of Slack, where they can go on reading.',
  steps: [MANAGE_MEMBERS, 'Choose Deactivate account, and confirm.'],
  guide:
    'Their messages and files stay. Some apps that they installed may stop, so check for those first.',
  link: DEACTIVATE,
  benchmarks: [],
  asset: 'member',
  requires: ['departed'],
  needs: ['member', 'departed'],
  judge: ({ member, departed }) => {
    if (!member.isActive) return null;
    if (!member.email) return NO_EMAIL;
    return departed.has(member.email)
      ? fail(
          `Is active in Slack, but ${member.email} is switched off or deleted in the directory.`,
          exposureOf(member),
        )
      : pass('Their address belongs to no suspended or disabled account.');
  },
});

export const inactiveMember = defineRule({
  code: 'slack-inactive-member',
  priority: 3,
  title: 'Deactivate idle Slack accounts',
  description:
    'Checks that each active member and guest is in the access log within the last 90 days.',
  why: 'An account that nobody uses is often a contractor’s whose work ended, and its misuse goes unnoticed.',
  steps: [MANAGE_MEMBERS, 'If they no longer need Slack, choose Deactivate account.'],
  guide: 'A deactivated account can be brought back with its history.',
  link: DEACTIVATE,
  benchmarks: [],
  asset: 'member',
  requires: ['accessLog'],
  needs: ['member'],
  optional: ['lastAccess'],
  judge: ({ member, lastAccess }, { now }) => {
    if (!member.isActive) return null;
    if (lastAccess instanceof Unread) return unknown(lastAccess);
    if (!lastAccess) return fail('Has no entry in the access log.', exposureOf(member));
    const at = Date.parse(lastAccess);
    return at >= now - IDLE_DAYS * DAY
      ? pass('Used Slack within the last 90 days.')
      : fail(`Last used Slack on ${dayOf(at)}.`, exposureOf(member));
  },
});
