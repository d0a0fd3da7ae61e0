import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { judgePolicy, rewritePolicy } from '../public-policy.ts';

export const ecrPublic = defineRule({
  code: 'aws-ecr-public',
  priority: 1,
  title: 'Close image repositories that are open to everyone',
  description: 'Checks that no private ECR repository’s policy lets every AWS principal in.',
  why: 'Images hold your code and often your secrets, and whoever can push one decides what your servers run.',
  steps: [
    'In ECR, choose the repository and then Permissions.',
    'Edit the statement named in the evidence to name the accounts that need it, or add an aws:PrincipalOrgID condition.',
    'Replace any secret that is built into its images.',
  ],
  guide:
    'Your other accounts may pull through the open statement, and their next deployment will fail without it. Images meant for everyone belong in ECR Public.',
  link: 'https://docs.aws.amazon.com/AmazonECR/latest/userguide/set-repository-policy.html',
  benchmarks: [],
  asset: 'ecr-repository',
  needs: ['repositoryPolicy'],
  judge: ({ repositoryPolicy }, { asset }) => judgePolicy(repositoryPolicy, 'ecr', asset),
  fix: rewritePolicy('repositoryPolicy', 'ecr', ({ region, name }, policy) =>
    policy
      ? shell`aws ecr set-repository-policy --region ${region} --repository-name ${name} --policy-text ${policy}`
      : shell`aws ecr delete-repository-policy --region ${region} --repository-name ${name}`,
  ),
});
