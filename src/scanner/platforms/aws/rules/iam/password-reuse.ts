import { counted } from '../../../../../shared/counted.ts';
import { fail, pass } from '../../../../engine/rule.ts';
import { defineRule } from '../../define.ts';
import { updatePasswordPolicy } from './password-policy.ts';

export const iamPasswordReuse = defineRule({
  code: 'aws-iam-password-reuse',
  priority: 3,
  title: 'Prevent password reuse',
  description: 'Checks that the account’s password policy remembers the last 24 passwords.',
  why: 'A user who is made to change a stolen password can otherwise change it straight back.',
  steps: [
    'In IAM, open Account settings and choose Edit beside Password policy.',
    'Choose Custom, tick Prevent password reuse and enter 24.',
    'Save the changes.',
  ],
  guide: 'Nobody is signed out, and the rule applies from each user’s next change of password.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_passwords_account-policy.html',
  benchmarks: ['CIS AWS 5.0: 1.8'],
  asset: 'account',
  needs: ['passwordPolicy'],
  judge: ({ passwordPolicy }) => {
    if (!passwordPolicy)
      return fail('The account has no password policy, so passwords can be reused.');
    const remembered = passwordPolicy.PasswordReusePrevention ?? 0;
    return (remembered >= 24 ? pass : fail)(
      `The policy remembers ${counted(remembered, 'earlier password')}.`,
    );
  },
  fix: (asset) => updatePasswordPolicy(asset, { PasswordReusePrevention: 24 }),
});
