import { fail, pass } from '../../../../engine/rule.ts';
import { defineRule } from '../../define.ts';
import { updatePasswordPolicy } from './password-policy.ts';

export const iamPasswordLength = defineRule({
  code: 'aws-iam-password-length',
  priority: 3,
  title: 'Require passwords of at least 14 characters',
  description: 'Checks that the account has a password policy with a minimum length of 14 or more.',
  why: 'Length does more than any other rule to make a password hard to guess.',
  steps: [
    'In IAM, open Account settings and choose Edit beside Password policy.',
    'Choose Custom and set the minimum length to 14 or more.',
    'Save the changes.',
  ],
  guide:
    'Existing passwords keep working until they are next changed. The policy does not cover the root user or IAM Identity Center.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_passwords_account-policy.html',
  benchmarks: ['CIS AWS 5.0: 1.7'],
  asset: 'account',
  needs: ['passwordPolicy'],
  judge: ({ passwordPolicy }) => {
    if (!passwordPolicy)
      return fail('The account has no password policy, so 8 characters are enough.');
    const length = passwordPolicy.MinimumPasswordLength ?? 6;
    return (length >= 14 ? pass : fail)(`The minimum password length is ${length}.`);
  },
  fix: (asset) => updatePasswordPolicy(asset, { MinimumPasswordLength: 14 }),
});
