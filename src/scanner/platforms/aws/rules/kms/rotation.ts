import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { withAliases } from './aliases.ts';

export const kmsRotation = defineRule({
  code: 'aws-kms-rotation',
  priority: 3,
  title: 'Rotate encryption keys automatically',
  description:
    'Checks that automatic rotation is on for each enabled, symmetric, customer managed key whose material KMS made.',
  why: 'Rotation limits how much data any one version of a key protects, and auditors ask for it.',
  steps: [
    'In KMS, open Customer managed keys and choose the key.',
    'On the tab for key rotation, choose Edit.',
    'Turn on automatic rotation and save.',
  ],
  guide:
    'The key keeps its id and can still decrypt old data, so nothing else has to change. The first two rotations each add to its monthly price. Set a replica’s rotation on its primary key.',
  link: 'https://docs.aws.amazon.com/kms/latest/developerguide/rotate-keys.html',
  benchmarks: ['CIS AWS 5.0: 3.6'],
  asset: 'kms-key',
  needs: ['keyRotates'],
  optional: ['keyAliases'],
  judge: ({ keyRotates, keyAliases }) => {
    if (keyRotates === null) return null;
    const judgement = keyRotates
      ? pass('Automatic rotation is on.')
      : fail('Automatic rotation is off.');
    return withAliases(judgement, keyAliases);
  },
  fix: ({ region, name }) => ({
    cli: shell`aws kms enable-key-rotation --region ${region} --key-id ${name}`,
  }),
});
