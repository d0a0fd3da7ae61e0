import type {
  AttachedPolicy,
  EntityType,
  ManagedPolicyDetail,
  PolicyDetail,
} from '@aws-sdk/client-iam';
import { sortBy, sortedSet } from '../../../engine/order.ts';
import { idOf } from '../arn.ts';
import type { Authorization, HeldPolicy, IamOwner, IamOwnerType } from '../facts.ts';
import { required } from '../failures.ts';
import { parsePolicy, type Policy } from '../policy/document.ts';
import { bearsOnAdmin } from '../policy/privileges.ts';
import { AwsSession } from '../session.ts';

/** Each costs two calls. Beyond this, one user is rechecked in fewer by listing them all. */
const MOST_FETCHED_SINGLY = 2;

function defaultDocument({ PolicyVersionList }: ManagedPolicyDetail): string | undefined {
  return PolicyVersionList?.find(({ IsDefaultVersion }) => IsDefaultVersion)?.Document;
}

function grantsOf(
  inline: PolicyDetail[] = [],
  attached: AttachedPolicy[] = [],
): Pick<IamOwner, 'inline' | 'attached'> {
  return {
    inline: sortBy(
      inline.map((policy) => ({
        name: required(policy, 'PolicyName'),
        document: required(policy, 'PolicyDocument'),
      })),
      ({ name }) => name,
    ),
    attached: sortedSet(attached.map((policy) => required(policy, 'PolicyArn'))),
  };
}

export async function readAuthorization(
  aws: AwsSession,
  Filter: EntityType[],
): Promise<Authorization> {
  const pages = await aws.pages('iam:GetAccountAuthorizationDetails', aws.identity.home, {
    Filter,
    MaxItems: 1000,
  });
  const result: Authorization = { owners: new Map(), managedPolicies: new Map() };
  const add = (type: IamOwnerType, name: string, owner: Omit<IamOwner, 'type' | 'name'>): void =>
    void result.owners.set(`${type}/${name}`, { type, name, ...owner });
  for (const page of pages) {
    required(page, 'IsTruncated');
    for (const user of page.UserDetailList ?? []) {
      const grants = grantsOf(user.UserPolicyList, user.AttachedManagedPolicies);
      add('user', required(user, 'UserName'), {
        arn: required(user, 'Arn'),
        groups: sortedSet(user.GroupList ?? []),
        ...grants,
      });
    }
    for (const group of page.GroupDetailList ?? []) {
      const grants = grantsOf(group.GroupPolicyList, group.AttachedManagedPolicies);
      add('group', required(group, 'GroupName'), {
        arn: required(group, 'Arn'),
        groups: [],
        ...grants,
      });
    }
    for (const role of page.RoleDetailList ?? []) {
      const grants = grantsOf(role.RolePolicyList, role.AttachedManagedPolicies);
      add('role', required(role, 'RoleName'), {
        arn: required(role, 'Arn'),
        groups: [],
        ...grants,
      });
    }
    for (const policy of page.Policies ?? []) {
      result.managedPolicies.set(required(policy, 'Arn'), {
        name: idOf(required(policy, 'Arn')),
        createdAt: policy.CreateDate?.getTime() ?? null,
        isAttached: required(policy, 'AttachmentCount') > 0,
        document: defaultDocument(policy),
      });
    }
  }
  return result;
}

export async function fetchDocument(
  aws: AwsSession,
  PolicyArn: string,
  VersionId: string,
): Promise<string> {
  const reply = await aws.global('iam:GetPolicyVersion', { PolicyArn, VersionId });
  return required(required(reply, 'PolicyVersion'), 'Document');
}

function managedPolicy(
  aws: AwsSession,
  PolicyArn: string,
  known: string | undefined,
): Promise<Policy> {
  return aws.once(`policy ${PolicyArn}`, async () => {
    if (known !== undefined) return parsePolicy(known);
    const policy = required(await aws.global('iam:GetPolicy', { PolicyArn }), 'Policy');
    return parsePolicy(await fetchDocument(aws, PolicyArn, required(policy, 'DefaultVersionId')));
  });
}

export function ownerNamed({ owners }: Authorization, type: IamOwnerType, name: string): IamOwner {
  const owner = owners.get(`${type}/${name}`);
  if (!owner) throw new Error(`it leaves out the ${type} ${name}.`);
  return owner;
}

function userAndGroups(authorization: Authorization, userName: string): IamOwner[] {
  const user = ownerNamed(authorization, 'user', userName);
  return [user, ...user.groups.map((name) => ownerNamed(authorization, 'group', name))];
}

/** Every policy that a user holds, directly or through a group. */
export async function heldPoliciesOf(
  aws: AwsSession,
  authorization: Authorization,
  userName: string,
): Promise<HeldPolicy[]> {
  const held = await Promise.all(
    userAndGroups(authorization, userName).flatMap((owner) => {
      const group = owner.type === 'group' ? owner.name : null;
      return [
        ...owner.inline.map(async ({ name, document }) => ({
          name,
          arn: null,
          group,
          policy: parsePolicy(document),
        })),
        ...owner.attached.map(async (arn) => {
          const policy = await managedPolicy(
            aws,
            arn,
            authorization.managedPolicies.get(arn)?.document,
          );
          return { name: idOf(arn), arn, group, policy };
        }),
      ];
    }),
  );
  return held.map(({ policy, ...source }) => ({
    ...source,
    statements: policy.Statement.filter(bearsOnAdmin),
  }));
}

export async function heldPoliciesOfOne(aws: AwsSession, userName: string): Promise<HeldPolicy[]> {
  const authorization = await readAuthorization(aws, ['User', 'Group', 'LocalManagedPolicy']);
  const attached = sortedSet(
    userAndGroups(authorization, userName).flatMap((owner) => owner.attached),
  );
  if (
    attached.filter((arn) => !authorization.managedPolicies.has(arn)).length > MOST_FETCHED_SINGLY
  ) {
    const { managedPolicies: byAws } = await readAuthorization(aws, ['AWSManagedPolicy']);
    for (const [arn, policy] of byAws) authorization.managedPolicies.set(arn, policy);
  }
  return heldPoliciesOf(aws, authorization, userName);
}
