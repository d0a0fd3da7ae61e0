import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { adminStatements, describeAdmin } from '../../policy/privileges.ts';

export const iamInlineAdmin = defineRule({
  code: 'aws-iam-inline-admin',
  priority: 1,
  title: 'Remove inline policies that allow everything',
  description:
    'Checks that no inline policy of a user, group or role allows every action on every resource.',
  why: 'Inline policies do not appear in the list of policies, so an administrator made this way is easily missed in a review.',
  steps: [
    'In IAM, open the user, group or role named in the evidence.',
    'On the Permissions tab, expand the inline policy.',
    'Attach a managed policy with only the rights that are needed, then remove the inline one.',
  ],
  guide:
    'An inline policy has no versions and cannot be brought back, so keep a copy. The first command below prints one.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/access_policies_managed-vs-inline.html',
  benchmarks: [],
  asset: 'iam-inline-policy',
  needs: ['inlinePolicy'],
  judge: ({ inlinePolicy: { ownerType, owner, name, document } }) => {
    const found = adminStatements(document).map((statement) => describeAdmin(document, statement));
    return found.length > 0
      ? fail(
          `In the inline policy ${name} of the ${ownerType} ${owner}: ${found.join(' ')}`,
          'privileged',
        )
      : pass('No statement allows every action on every resource.');
  },
  fix: ({ facts: { inlinePolicy } }) => {
    if (!inlinePolicy) return {};
    const { ownerType, owner, name } = inlinePolicy;
    const target = shell`${ownerType}-policy --${ownerType}-name ${owner} --policy-name ${name}`;
    return { cli: script(`aws iam get-${target}`, `aws iam delete-${target}`) };
  },
});
