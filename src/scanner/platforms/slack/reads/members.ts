import { z } from 'zod';
import { assetRef } from '../../../engine/asset-ref.ts';
import { ReadError } from '../../../engine/read.ts';
import type { SlackClient } from '../client.ts';
import { detail, listing, type SlackReads } from '../define.ts';
import { isAdmin, type Member, type SlackFacts } from '../facts.ts';
import { AS_ADMIN } from '../failures.ts';

const FROM_LIST = { service: 'Members', permission: 'users.list' };

const flag = z.boolean().nullish();
const standing = { is_admin: flag, is_owner: flag, is_primary_owner: flag };
const userSchema = z.object({
  id: z.string(),
  name: z.string().nullish(),
  real_name: z.string().nullish(),
  profile: z.object({ email: z.string().nullish(), real_name: z.string().nullish() }).nullish(),
  ...standing,
  enterprise_user: z.object(standing).nullish(),
  deleted: flag,
  is_restricted: flag,
  is_ultra_restricted: flag,
  is_bot: flag,
  is_app_user: flag,
  is_workflow_bot: flag,
  is_invited_user: flag,
  is_stranger: flag,
  has_2fa: flag,
  two_factor_type: z.string().nullish(),
});

type SlackUser = z.output<typeof userSchema>;

function roleOf(user: SlackUser): Member['role'] {
  const places = [user, user.enterprise_user];
  if (places.some((place) => place?.is_owner || place?.is_primary_owner)) return 'Owner';
  if (places.some((place) => place?.is_admin)) return 'Admin';
  return user.is_restricted || user.is_ultra_restricted ? 'Guest' : 'Member';
}

function twoFactorOf({ has_2fa: isOn, two_factor_type: kind }: SlackUser): Member['ownTwoFactor'] {
  if (typeof isOn !== 'boolean') return null;
  if (!isOn) return 'off';
  return kind === 'app' || kind === 'sms' ? kind : 'on';
}

/** Nothing for a bot, an invitation that is still open, or someone from a shared channel. */
function ifPerson(user: SlackUser): SlackFacts['members'] {
  const isBot = user.is_bot || user.is_workflow_bot || user.id === 'USLACKBOT';
  // Slack also sets is_app_user on people who have authorized the calling app.
  const isApp = user.is_app_user && !user.profile?.email && typeof user.has_2fa !== 'boolean';
  if (isBot || isApp || user.is_invited_user || user.is_stranger) return [];
  const name = user.profile?.real_name || user.real_name || user.name || user.id;
  const fact = {
    email: user.profile?.email?.toLowerCase() || null,
    role: roleOf(user),
    isActive: !user.deleted,
    ownTwoFactor: twoFactorOf(user),
  };
  return [{ ...assetRef('member', user.id, name), fact }];
}

export async function findMember(slack: SlackClient, id: string): Promise<SlackFacts['members']> {
  const { user } = await slack.get('users.info', { user: id }, z.object({ user: userSchema }));
  return ifPerson(user);
}

async function hasTwoFactor(slack: SlackClient, member: Member): Promise<boolean | null> {
  const { permission } = FROM_LIST;
  if (!member.isActive) return null;
  if (member.ownTwoFactor === null) {
    const message = 'Slack shows who has two-factor authentication only to an admin.';
    throw new ReadError({ cause: 'denied', permission, message, cure: AS_ADMIN });
  }
  if (member.ownTwoFactor !== 'off') return true;
  if (!(await slack.team()).hasSso) return false;
  throw new ReadError({
    cause: 'disabled',
    permission,
    message:
      'The workspace uses single sign-on, and Slack cannot tell whether the identity provider asks for MFA.',
    cure: 'Check that your identity provider requires MFA, and that owners and guests who can bypass it set up Slack’s own.',
  });
}

export const memberReads: SlackReads<'members' | 'admins' | 'member' | 'hasTwoFactor'> = {
  members: detail({
    ...FROM_LIST,
    on: 'workspace',
    isTransient: true,
    read: async (slack) => {
      const page = z.object({ members: z.array(userSchema) });
      const pages = await Array.fromAsync(slack.pages('users.list', { limit: '200' }, page));
      const people = pages.flatMap(({ members }) => members.flatMap(ifPerson));
      // Whoever signed in is a member, so this would be a list that we were not shown.
      if (people.length === 0) throw new Error('it lists nobody.');
      return [...new Map(people.map((person) => [person.resource, person])).values()];
    },
  }),
  admins: detail({
    ...FROM_LIST,
    on: 'workspace',
    needs: ['members'],
    read: (_slack, _workspace, { members }) => {
      const admins = members.filter(({ fact }) => fact.isActive && isAdmin(fact));
      if (admins.length === 0) throw new Error('it shows no owner, and every workspace has one.');
      return admins.map(({ name }) => name).sort();
    },
  }),
  member: listing({
    ...FROM_LIST,
    on: 'workspace',
    lists: 'member',
    needs: ['members'],
    goneOn: ['user_not_found'],
    list: async (_slack, _workspace, { members }) => members,
    one: (slack, { resource }) => findMember(slack, resource),
  }),
  hasTwoFactor: detail({
    ...FROM_LIST,
    on: 'member',
    needs: ['member'],
    read: (slack, _member, { member }) => hasTwoFactor(slack, member),
  }),
};
