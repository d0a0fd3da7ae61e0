import { fail, pass } from '../../../../engine/rule.ts';
import { script } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';
import { dayPart, deactivateKey, listKeys } from './idleness.ts';

export const iamTwoKeys = defineRule({
  code: 'aws-iam-two-keys',
  priority: 3,
  title: 'Keep one active access key per user',
  description: 'Checks that no user has two active access keys. Inactive keys do not count.',
  why: 'The second slot is for rotation. Left in use, it doubles what can leak and blocks the next rotation.',
  steps: [
    'In IAM, open the user’s Security credentials tab and compare when each key was last used.',
    'Move everything to the newer key.',
    'Deactivate the older key, and delete it later.',
  ],
  guide:
    'If two systems each use one key, give each its own user or role, so that either can be cut off alone.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_credentials_access-keys.html',
  benchmarks: ['CIS AWS 5.0: 1.12'],
  asset: 'iam-user',
  needs: ['credentials'],
  judge: ({ credentials: { keys } }) =>
    keys.length > 1
      ? fail(
          `Has ${keys.length} active keys, created on ${inWords(keys.map(({ createdAt }) => dayPart(createdAt)))}.`,
        )
      : pass(keys.length === 1 ? 'Has one active access key.' : 'Has no active access keys.'),
  fix: ({ name }) => ({
    cli: script(
      listKeys(name),
      '# Set OLD_KEY_ID to the key that is no longer needed:',
      deactivateKey(name),
    ),
  }),
});
