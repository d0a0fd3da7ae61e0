import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { adminStatements, describeAdmin } from '../../policy/privileges.ts';

export const iamAdminPolicy = defineRule({
  code: 'aws-iam-admin-policy',
  priority: 1,
  title: 'Narrow policies that allow everything',
  description:
    'Checks that no attached customer managed policy allows every action on every resource, outright or through a NotAction that leaves IAM open.',
  why: 'Whoever holds such a policy is an administrator, whatever its name suggests, and so is anyone who steals their credentials.',
  steps: [
    'In IAM, open Policies, choose the policy and look at Entities attached.',
    'Use the Last Accessed tab to see which services its holders really use.',
    'Edit the policy to allow only those, or detach it.',
  ],
  guide:
    'Make sure that someone keeps administrator access before you change it. IAM keeps earlier versions, so you can go back by making the old one the default.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/access_policies_manage-edit.html',
  benchmarks: ['CIS AWS 5.0: 1.15'],
  asset: 'iam-policy',
  needs: ['customerPolicy'],
  judge: ({ customerPolicy }) => {
    const found = adminStatements(customerPolicy).map((statement) =>
      describeAdmin(customerPolicy, statement),
    );
    return found.length > 0
      ? fail(found.join(' '), 'privileged')
      : pass('No statement allows every action on every resource.');
  },
  fix: ({ resource }) => ({
    cli: script(
      shell`aws iam list-entities-for-policy --policy-arn ${resource}`,
      '# Write what they need to policy.json, then:',
      shell`aws iam create-policy-version --policy-arn ${resource} --policy-document file://policy.json --set-as-default`,
    ),
  }),
});
