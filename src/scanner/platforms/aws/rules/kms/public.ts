import { shell } from '../../../../engine/snippet.ts';
import { parseArn, rootArn } from '../../arn.ts';
import { defineRule } from '../../define.ts';
import { judgePolicy, rewritePolicy } from '../public-policy.ts';
import { withAliases } from './aliases.ts';

export const kmsPublic = defineRule({
  code: 'aws-kms-public',
  priority: 1,
  title: 'Close encryption keys that anyone can use',
  description:
    'Checks that no customer managed key has a policy that is open to every AWS principal.',
  why: 'Any AWS customer could decrypt your data with the key, or, if the policy allows it, disable or delete the key.',
  steps: [
    'In KMS, open Customer managed keys and choose the key.',
    'On the Key policy tab, choose Edit.',
    'In the statement named in the evidence, name the principals that need it or add a kms:CallerAccount condition.',
  ],
  guide:
    'Keep a statement that lets your own account manage the key, or you will lock yourself out. Services that relied on the open statement need one of their own.',
  link: 'https://docs.aws.amazon.com/kms/latest/developerguide/key-policy-modifying.html',
  benchmarks: [],
  asset: 'kms-key',
  needs: ['keyPolicy'],
  optional: ['keyAliases'],
  judge: ({ keyPolicy, keyAliases }, { asset }) =>
    keyPolicy && withAliases(judgePolicy(keyPolicy, 'kms', asset), keyAliases),
  fix: rewritePolicy('keyPolicy', 'kms', ({ region, name, resource, account }, policy) => {
    const owner = {
      Effect: 'Allow',
      Principal: { AWS: rootArn(parseArn(resource).partition, account) },
      Action: 'kms:*',
      Resource: '*',
    };
    return shell`aws kms put-key-policy --region ${region} --key-id ${name} --policy-name default --policy ${policy ?? { Version: '2012-10-17', Statement: [owner] }}`;
  }),
});
