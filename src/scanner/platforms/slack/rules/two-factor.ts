import type { Exposure } from '../../../../shared/domain/verdict.ts';
import { known } from '../../../engine/parse.ts';
import { Unread } from '../../../engine/read.ts';
import { fail, type Judgement, pass, unknown } from '../../../engine/rule.ts';
import { defineRule, HELP } from '../define.ts';
import { isAdmin, type Member } from '../facts.ts';

const SET_UP = `${HELP}/204509068-Set-up-two-factor-authentication`;

function judgeTwoFactor(
  { role }: Member,
  isOn: boolean | null | Unread,
  exposure: Exposure,
): Judgement {
  if (isOn instanceof Unread) return unknown(isOn);
  return isOn
    ? pass(`${role} with two-factor authentication.`)
    : fail(`${role} without two-factor authentication.`, exposure);
}

export const adminTwoFactor = defineRule({
  code: 'slack-admin-2fa',
  priority: 1,
  title: 'Require two-factor authentication of Slack admins',
  description: 'Checks that each owner and admin has two-factor authentication.',
  why: 'With an admin’s password, a stranger can invite themselves, install apps and export messages.',
  steps: [
    'Have the admin open my.slack.com/account/settings, and expand Two-Factor Authentication.',
    'They choose Set Up Two-Factor Authentication, and Use an app.',
  ],
  guide:
    'Owners can sign in with a password even where single sign-on is required, so they need this too.',
  link: SET_UP,
  benchmarks: [],
  asset: 'member',
  needs: ['member'],
  optional: ['hasTwoFactor'],
  judge: ({ member, hasTwoFactor }) =>
    member.isActive && isAdmin(member) ? judgeTwoFactor(member, hasTwoFactor, 'privileged') : null,
});

export const userTwoFactor = defineRule({
  code: 'slack-user-2fa',
  priority: 2,
  title: 'Require two-factor authentication in Slack',
  description: 'Checks that each member and guest has two-factor authentication.',
  why: 'A stolen account can search years of messages, and colleagues will trust what it asks of them.',
  steps: [
    'In Slack, open Admin > Workspace settings, and then Security.',
    'Under two-factor authentication, require it for the workspace and save.',
  ],
  guide:
    'Members who have not set it up within a day are signed out until they do. Slack cannot see MFA at a single sign-on provider.',
  link: `${HELP}/212221668-Mandatory-workspace-two-factor-authentication-`,
  benchmarks: [],
  asset: 'member',
  needs: ['member'],
  optional: ['hasTwoFactor'],
  judge: ({ member, hasTwoFactor }) =>
    member.isActive && !isAdmin(member) ? judgeTwoFactor(member, hasTwoFactor, 'none') : null,
});

export const adminSmsTwoFactor = defineRule({
  code: 'slack-admin-sms-2fa',
  priority: 3,
  title: 'Move Slack admins from text messages to an app',
  description: 'Checks that no owner or admin gets their sign-in codes by text message.',
  why: 'Whoever talks a carrier into moving the number gets the codes.',
  steps: [
    'Have the admin open my.slack.com/account/settings, and expand Two-Factor Authentication.',
    'They turn it off, set it up again with Use an app, and keep the new backup codes.',
  ],
  guide: 'Leave out the backup phone number, or text messages remain a way in.',
  link: SET_UP,
  benchmarks: [],
  asset: 'member',
  needs: ['member'],
  optional: ['hasTwoFactor'],
  judge: ({ member, hasTwoFactor }) => {
    const { role, isActive, ownTwoFactor: kind } = member;
    if (!isActive || !isAdmin(member) || kind === 'off') return null;
    if (hasTwoFactor instanceof Unread) return unknown(hasTwoFactor);
    return known(kind === 'on' ? null : kind, 'two_factor_type') === 'sms'
      ? fail(`${role} who gets codes by text message.`, 'privileged')
      : pass(`${role} who gets codes from an app.`);
  },
});
