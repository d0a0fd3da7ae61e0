import type { Role, User } from '@aws-sdk/client-iam';
import { z } from 'zod';
import { type AssetRef, gapOf, type Listed, Unread } from '../../../engine/read.ts';
import { idOf, parseArn } from '../arn.ts';
import { type Call, permissionOf } from '../calls.ts';
import { type AwsReads, by, detail, item, listing } from '../define.ts';
import type { Authorization, AwsFacts, IamOwner } from '../facts.ts';
import { required } from '../failures.ts';
import { parsePolicy, type Policy } from '../policy/document.ts';
import { AwsSession } from '../session.ts';
import {
  fetchDocument,
  heldPoliciesOf,
  heldPoliciesOfOne,
  ownerNamed,
  readAuthorization,
} from './iam-authorization.ts';
import { getUser } from './iam-credentials.ts';

const goneOn = ['NoSuchEntityException'];

/** A document that cannot be parsed leaves its own asset unknown, and no other. */
function policyOrUnread(document: string | undefined, call: Call): Policy | Unread {
  try {
    return parsePolicy(required({ document }, 'document'));
  } catch (error) {
    return new Unread(gapOf(error, permissionOf(call)));
  }
}

function userItem(user: User): Listed<AwsFacts['user']> {
  const name = required(user, 'UserName');
  return item(required(user, 'Arn'), name, 'global', { name }, user.CreateDate);
}

function roleItem(role: Role, call: Call): Listed<Policy> {
  const trust = policyOrUnread(role.AssumeRolePolicyDocument, call);
  return item(required(role, 'Arn'), required(role, 'RoleName'), 'global', trust, role.CreateDate);
}

function inlineItem(
  owner: Pick<IamOwner, 'type' | 'arn' | 'name'>,
  name: string,
  document: Policy | Unread,
): Listed<AwsFacts['inlinePolicy']> {
  const fact =
    document instanceof Unread
      ? document
      : { ownerType: owner.type, owner: owner.name, name, document };
  return {
    ...item(owner.arn, `${name} (${owner.type} ${owner.name})`, 'global', fact),
    externalId: `${owner.arn}#${name}`,
  };
}

async function oneInlinePolicy(
  aws: AwsSession,
  { externalId, resource }: AssetRef,
): Promise<Listed<AwsFacts['inlinePolicy']>[]> {
  const type = z.enum(['user', 'group', 'role']).parse(parseArn(resource).resource.split('/')[0]);
  const name = idOf(resource);
  const PolicyName = externalId.slice(resource.length + 1);
  const fetchPolicy = {
    user: () => aws.global('iam:GetUserPolicy', { UserName: name, PolicyName }),
    group: () => aws.global('iam:GetGroupPolicy', { GroupName: name, PolicyName }),
    role: () => aws.global('iam:GetRolePolicy', { RoleName: name, PolicyName }),
  };
  const document = parsePolicy(required(await fetchPolicy[type](), 'PolicyDocument'));
  return [inlineItem({ type, name, arn: resource }, PolicyName, document)];
}

function directPoliciesOf(
  authorization: Authorization,
  userName: string,
): AwsFacts['directPolicies'] {
  const { inline, attached } = ownerNamed(authorization, 'user', userName);
  return { inline: inline.map(({ name }) => name), attached };
}

const fromAuthorization = {
  ...by('iam:GetAccountAuthorizationDetails'),
  needs: ['authorization'],
} as const;

export const iamReads: AwsReads<
  | 'authorization'
  | 'user'
  | 'directPolicies'
  | 'heldPolicies'
  | 'trustPolicy'
  | 'customerPolicy'
  | 'inlinePolicy'
> = {
  authorization: detail({
    ...by('iam:GetAccountAuthorizationDetails'),
    on: 'account',
    isTransient: true,
    read: (aws) => readAuthorization(aws, ['User', 'Group', 'Role', 'LocalManagedPolicy']),
  }),

  user: listing({
    ...by('iam:ListUsers'),
    on: 'account',
    lists: 'iam-user',
    goneOn,
    list: async (aws) =>
      (await aws.list('iam:ListUsers', aws.identity.home, { MaxItems: 1000 }, 'Users')).map(
        userItem,
      ),
    one: async (aws, { name }) => [userItem(required(await getUser(aws, name), 'User'))],
  }),

  directPolicies: detail({
    ...fromAuthorization,
    on: 'iam-user',
    read: (_aws, { name }, { authorization }) => directPoliciesOf(authorization, name),
    one: async (aws, { name }) => directPoliciesOf(await readAuthorization(aws, ['User']), name),
  }),

  heldPolicies: detail({
    ...fromAuthorization,
    on: 'iam-user',
    read: (aws, { name }, { authorization }) => heldPoliciesOf(aws, authorization, name),
    one: (aws, { name }) => heldPoliciesOfOne(aws, name),
  }),

  trustPolicy: listing({
    ...by('iam:ListRoles'),
    on: 'account',
    lists: 'iam-role',
    goneOn,
    list: async (aws) => {
      const roles = await aws.list('iam:ListRoles', aws.identity.home, { MaxItems: 1000 }, 'Roles');
      return roles.map((role) => roleItem(role, 'iam:ListRoles'));
    },
    one: async (aws, { name }) => [
      roleItem(
        required(await aws.global('iam:GetRole', { RoleName: name }), 'Role'),
        'iam:GetRole',
      ),
    ],
  }),

  customerPolicy: listing({
    ...fromAuthorization,
    on: 'account',
    lists: 'iam-policy',
    goneOn,
    list: async (_aws, _root, { authorization }) =>
      [...authorization.managedPolicies]
        .filter(([arn, { isAttached }]) => isAttached && parseArn(arn).account !== 'aws')
        .map(([arn, { name, createdAt, document }]) => ({
          ...item(
            arn,
            name,
            'global',
            policyOrUnread(document, 'iam:GetAccountAuthorizationDetails'),
          ),
          createdAt,
        })),
    one: async (aws, asset) => {
      const policy = required(
        await aws.global('iam:GetPolicy', { PolicyArn: asset.resource }),
        'Policy',
      );
      if (required(policy, 'AttachmentCount') === 0) return [];
      const document = await fetchDocument(
        aws,
        asset.resource,
        required(policy, 'DefaultVersionId'),
      );
      return [{ ...asset, fact: parsePolicy(document) }];
    },
  }),

  inlinePolicy: listing({
    ...fromAuthorization,
    on: 'account',
    lists: 'iam-inline-policy',
    goneOn,
    list: async (_aws, _root, { authorization }) =>
      [...authorization.owners.values()].flatMap((owner) =>
        owner.inline.map(({ name, document }) =>
          inlineItem(owner, name, policyOrUnread(document, 'iam:GetAccountAuthorizationDetails')),
        ),
      ),
    one: oneInlinePolicy,
  }),
};
