import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { judgePolicy, rewritePolicy } from '../public-policy.ts';

export const secretsPublic = defineRule({
  code: 'aws-secrets-public',
  priority: 1,
  title: 'Close secrets that are open to everyone',
  description:
    'Checks that no secret in Secrets Manager has a resource policy that lets every AWS principal in.',
  why: 'Only the secret’s encryption key then stands between any AWS customer and the password inside.',
  steps: [
    'In Secrets Manager, choose the secret, and under Resource permissions choose Edit permissions.',
    'Replace the * principal with the roles that need the secret.',
    'Rotate the secret, and look in CloudTrail for GetSecretValue calls from other accounts.',
  ],
  guide:
    'Roles in your own account that have access through IAM keep it. Those in other accounts need a statement that names them.',
  link: 'https://docs.aws.amazon.com/secretsmanager/latest/userguide/auth-and-access_resource-policies.html',
  benchmarks: [],
  asset: 'secret',
  needs: ['secretPolicy'],
  judge: ({ secretPolicy }, { asset }) => judgePolicy(secretPolicy, 'secretsmanager', asset),
  fix: rewritePolicy('secretPolicy', 'secretsmanager', ({ region, resource }, policy) =>
    policy
      ? shell`aws secretsmanager put-resource-policy --region ${region} --secret-id ${resource} --block-public-policy --resource-policy ${policy}`
      : shell`aws secretsmanager delete-resource-policy --region ${region} --secret-id ${resource}`,
  ),
});
