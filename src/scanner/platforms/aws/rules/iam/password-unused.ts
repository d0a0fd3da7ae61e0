import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { dayPart, isOlderThan } from './idleness.ts';

export const iamPasswordUnused = defineRule({
  code: 'aws-iam-password-unused',
  priority: 2,
  title: 'Remove console passwords unused for 45 days',
  description:
    'Checks that each console password was used in the last 45 days. One that was never used counts from when it was set.',
  why: 'An idle password often belongs to someone who has left, and still lets them in.',
  steps: [
    'In IAM, open the user’s Security credentials tab.',
    'Choose Manage console access, then Disable.',
    'If the person has left, delete the user.',
  ],
  guide: 'This does not touch the user’s access keys. You can set a new password later.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_finding-unused.html',
  benchmarks: ['CIS AWS 5.0: 1.11'],
  asset: 'iam-user',
  needs: ['credentials'],
  judge: ({ credentials: { password } }, { now }) => {
    if (!password) return pass('Has no console password.');
    if (!isOlderThan(45, password.usedOn ?? password.setAt, now))
      return pass('The password was used, or first set, in the last 45 days.');
    return fail(
      password.usedOn
        ? `The password was last used on ${password.usedOn}.`
        : `The password was set on ${dayPart(password.setAt)} and has never been used.`,
    );
  },
  fix: ({ name }) => ({ cli: shell`aws iam delete-login-profile --user-name ${name}` }),
});
