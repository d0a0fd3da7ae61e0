import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';
import { adminStatements, escalationPaths } from '../../policy/privileges.ts';

export const iamPrivilegeEscalation = defineRule({
  code: 'aws-iam-privilege-escalation',
  priority: 2,
  title: 'Close ways to gain more rights',
  description:
    'Checks that no attached customer managed policy lets its holder edit or attach policies, make credentials for other users, or pass any role to a service that runs their code.',
  why: 'Such a policy looks limited, but its holder is one or two calls away from being an administrator.',
  steps: [
    'In IAM, open Policies and edit the policy.',
    'Remove the actions named in the evidence, or limit their Resource to the particular roles, users or policies that are needed.',
    'Where the holder has to create roles, require a permissions boundary with the iam:PermissionsBoundary condition.',
  ],
  guide:
    'Deployment pipelines often need iam:PassRole: keep it, but name the roles. Policies that already allow everything are reported by another check.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_roles_use_passrole.html',
  benchmarks: [],
  asset: 'iam-policy',
  needs: ['customerPolicy'],
  judge: ({ customerPolicy }) => {
    if (adminStatements(customerPolicy).length > 0) return null;
    const paths = escalationPaths(customerPolicy);
    return paths.length > 0
      ? fail(`Its holder can gain more rights through ${inWords(paths)}.`, 'privileged')
      : pass('It allows none of the known ways to gain more rights.');
  },
  fix: ({ resource }) => ({
    cli: script(
      '# Write the narrowed policy to policy.json, then:',
      shell`aws iam create-policy-version --policy-arn ${resource} --policy-document file://policy.json --set-as-default`,
    ),
  }),
});
