import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const iamUserDirectPolicy = defineRule({
  code: 'aws-iam-user-direct-policy',
  priority: 3,
  title: 'Grant rights through groups, not to single users',
  description: 'Checks that no user has an inline or directly attached policy.',
  why: 'Rights given one user at a time pile up unseen, and stay when the person changes jobs.',
  steps: [
    'In IAM, create or choose a user group that has the same rights.',
    'Add the user to that group.',
    'On the user’s Permissions tab, remove the policies that are attached directly or inline.',
  ],
  guide:
    'Add the user to the group first, so that there is no moment without access. Copy an inline policy before deleting it.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_groups.html',
  benchmarks: ['CIS AWS 5.0: 1.14'],
  asset: 'iam-user',
  needs: ['directPolicies'],
  judge: ({ directPolicies: { inline, attached } }) => {
    const names = [
      ...attached.map((arn) => `the attached policy ${idOf(arn)}`),
      ...inline.map((name) => `the inline policy ${name}`),
    ];
    return names.length > 0 ? fail(`Has ${inWords(names)}.`) : pass('Has no policies of its own.');
  },
  fix: ({ name, facts: { directPolicies } }) => ({
    cli:
      directPolicies &&
      script(
        '# Set GROUP to a group that has the same rights:',
        [
          shell`aws iam add-user-to-group --user-name ${name} --group-name "$GROUP"`,
          ...directPolicies.attached.map(
            (arn) => shell`aws iam detach-user-policy --user-name ${name} --policy-arn ${arn}`,
          ),
          ...directPolicies.inline.map(
            (policy) =>
              shell`aws iam delete-user-policy --user-name ${name} --policy-name ${policy}`,
          ),
        ].join(' &&\n'),
      ),
  }),
});
