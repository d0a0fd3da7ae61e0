import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { dayPart, deactivateKey, isOlderThan, listKeys } from './idleness.ts';

export const iamKeyRotation = defineRule({
  code: 'aws-iam-key-rotation',
  priority: 2,
  title: 'Replace access keys older than 90 days',
  description: 'Checks that no active access key was created more than 90 days ago.',
  why: 'The longer a key lives, the more laptops, scripts and logs hold a copy that still works.',
  steps: [
    'In IAM, open the user’s Security credentials tab and create a second access key.',
    'Put the new key wherever the old one is used.',
    'Deactivate the old key, confirm that nothing breaks, then delete it.',
  ],
  guide:
    'A user can have only two keys, so an unused one may have to go first. Software that runs in AWS should use a role, which needs no key at all.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id-credentials-access-keys-update.html',
  benchmarks: ['CIS AWS 5.0: 1.13'],
  asset: 'iam-user',
  needs: ['credentials'],
  judge: ({ credentials: { keys } }, { now }) => {
    const old = keys.filter(({ createdAt }) => isOlderThan(90, createdAt, now));
    if (old.length > 0)
      return fail(
        old
          .map(
            ({ createdAt }) =>
              `An active key was created on ${dayPart(createdAt)}, over 90 days ago.`,
          )
          .join(' '),
      );
    return pass(
      keys.length > 0 ? 'Every active key is under 90 days old.' : 'Has no active access keys.',
    );
  },
  fix: ({ name }) => ({
    cli: script(
      listKeys(name),
      shell`aws iam create-access-key --user-name ${name}`,
      '# Once the new key is in use, set OLD_KEY_ID from the list above:',
      deactivateKey(name),
    ),
  }),
});
