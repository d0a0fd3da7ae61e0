import { sortedSet } from '../../../../engine/order.ts';
import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';
import type { HeldPolicy } from '../../facts.ts';
import { adminStatements } from '../../policy/privileges.ts';

export function adminPolicies(held: readonly HeldPolicy[]): HeldPolicy[] {
  const all = held.flatMap(({ statements }) => statements);
  return held.filter(
    ({ statements }) => adminStatements({ Statement: statements }, all).length > 0,
  );
}

function removal(user: string, { name, arn, group }: HeldPolicy): string {
  if (group !== null)
    return shell`aws iam remove-user-from-group --user-name ${user} --group-name ${group}`;
  return arn === null
    ? shell`aws iam delete-user-policy --user-name ${user} --policy-name ${name}`
    : shell`aws iam detach-user-policy --user-name ${user} --policy-arn ${arn}`;
}

export const iamUserAdmin = defineRule({
  code: 'aws-iam-user-admin',
  priority: 2,
  title: 'Take standing administrator access away from users',
  description:
    'Checks that no inline or attached policy of a user, or of one of its groups, allows every action on every resource.',
  why: 'A user’s password and keys last for months. With administrator rights, one leak gives away the account.',
  steps: [
    'Give the person an administrator role, through IAM Identity Center or as a role that asks for MFA.',
    'In IAM, open the user’s Permissions tab.',
    'Remove the policy named in the evidence, or take the user out of the group that grants it.',
  ],
  guide:
    'Try the new way in before removing the old one. Leaving a group also takes away its other rights. For an emergency user that you keep on purpose, accept the finding.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/best-practices.html',
  benchmarks: ['CIS AWS 5.0: 1.15'],
  asset: 'iam-user',
  needs: ['heldPolicies'],
  judge: ({ heldPolicies }) => {
    const sources = adminPolicies(heldPolicies).map(
      ({ name, arn, group }) =>
        `the ${arn === null ? 'inline' : 'attached'} policy ${name}${group === null ? '' : ` of the group ${group}`}`,
    );
    return sources.length > 0
      ? fail(`Is an administrator through ${inWords(sources)}.`, 'privileged')
      : pass('No policy of the user or its groups allows everything.');
  },
  fix: ({ name, facts: { heldPolicies = [] } }) => ({
    cli: script(...sortedSet(adminPolicies(heldPolicies).map((policy) => removal(name, policy)))),
  }),
});
