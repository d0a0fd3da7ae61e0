import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const iamUserMfa = defineRule({
  code: 'aws-iam-user-mfa',
  priority: 1,
  title: 'Require MFA for console users',
  description: 'Checks that each IAM user with a console password also has an MFA device.',
  why: 'Passwords get phished and reused. Without MFA, a stolen one is enough to sign in.',
  steps: [
    'In IAM, open Users and choose the user.',
    'On the Security credentials tab, choose Assign MFA device.',
    'Have the user register a passkey, a security key or an authenticator app.',
    'If the user does not need the console, disable console access instead.',
  ],
  guide:
    'The user has to be present to register a device. The command below is for users who do not need the console: it removes the password and leaves access keys working.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_mfa.html',
  benchmarks: ['CIS AWS 5.0: 1.9'],
  asset: 'iam-user',
  needs: ['credentials'],
  judge: ({ credentials: { password, hasMfa } }) => {
    if (!password) return pass('Has no console password.');
    return hasMfa
      ? pass('Has a console password and an MFA device.')
      : fail('Has a console password and no MFA device.');
  },
  fix: ({ name }) => ({
    cli: script(
      '# Only if this user does not need the console:',
      shell`aws iam delete-login-profile --user-name ${name}`,
    ),
  }),
});
