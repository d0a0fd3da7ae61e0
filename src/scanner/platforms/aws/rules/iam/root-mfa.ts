import { fail, pass } from '../../../../engine/rule.ts';
import { defineRule } from '../../define.ts';

export const iamRootMfa = defineRule({
  code: 'aws-iam-root-mfa',
  priority: 1,
  title: 'Turn on MFA for the root user',
  description:
    'Checks that the root user has an MFA device. It does not apply where the root password has been removed.',
  why: 'No policy in the account can limit the root user, so its password alone would hand over everything.',
  steps: [
    'Sign in to the console as the root user.',
    'Open the account menu and choose Security credentials.',
    'Under Multi-factor authentication, choose Assign MFA device and register a passkey or security key.',
    'Register a second device and keep it somewhere else.',
  ],
  guide:
    'Only the root user can do this, and only in the console. In an organization, you can instead remove the root credentials of member accounts with centralized root access.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/enable-mfa-for-root.html',
  benchmarks: ['CIS AWS 5.0: 1.4'],
  asset: 'account',
  needs: ['rootUser'],
  judge: ({ rootUser }) => {
    if (!rootUser.hasPassword) return null;
    return rootUser.hasMfa
      ? pass('The root user has an MFA device.')
      : fail('The root user has no MFA device.', 'privileged');
  },
});
