import { fail, pass } from '../../../../engine/rule.ts';
import { script } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { dayPart, deactivateKey, isOlderThan, listKeys } from './idleness.ts';

export const iamKeyUnused = defineRule({
  code: 'aws-iam-key-unused',
  priority: 2,
  title: 'Deactivate access keys unused for 45 days',
  description:
    'Checks that each active access key was used in the last 45 days. A key that was never used counts from its creation.',
  why: 'Nobody notices when a forgotten key is stolen, because nobody depends on it.',
  steps: [
    'In IAM, open the user’s Security credentials tab.',
    'Find the key by its Last used date and choose Actions, Deactivate.',
    'Delete it once you are sure that nothing needs it.',
  ],
  guide:
    'Look out for jobs that run only each quarter or year. A deactivated key can be activated again at once.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_finding-unused.html',
  benchmarks: ['CIS AWS 5.0: 1.11'],
  asset: 'iam-user',
  needs: ['credentials'],
  judge: ({ credentials: { keys } }, { now }) => {
    const idle = keys
      .filter(({ createdAt, usedOn }) => isOlderThan(45, usedOn ?? createdAt, now))
      .map(
        ({ createdAt, usedOn }) =>
          `The active key created on ${dayPart(createdAt)} ${usedOn ? `was last used on ${usedOn}` : 'has never been used'}.`,
      );
    if (idle.length > 0) return fail(idle.join(' '));
    return pass(
      keys.length > 0
        ? 'Every active key was used or created in the last 45 days.'
        : 'Has no active access keys.',
    );
  },
  fix: ({ name }) => ({
    cli: script(
      listKeys(name),
      '# Set OLD_KEY_ID to the key with the creation date in the evidence:',
      deactivateKey(name),
    ),
  }),
});
