import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { publicGrants } from '../../policy/public-access.ts';
import { judgePolicy } from '../public-policy.ts';

export const lambdaPublic = defineRule({
  code: 'aws-lambda-public',
  priority: 1,
  title: 'Close functions that anyone can invoke',
  description:
    'Checks that no Lambda function’s policy is open to everyone, which includes a function URL with the auth type NONE.',
  why: 'Strangers can run your code with its role’s rights and input of their choosing, and you pay for it.',
  steps: [
    'In Lambda, choose the function, then Configuration and Permissions.',
    'Under Resource-based policy statements, delete the statement named in the evidence.',
    'If it has a function URL, set its auth type to AWS_IAM.',
  ],
  guide:
    'A webhook receiver is public on purpose. Make sure that it verifies its callers’ signatures, then accept the finding.',
  link: 'https://docs.aws.amazon.com/lambda/latest/dg/access-control-resource-based.html',
  benchmarks: [],
  asset: 'lambda-function',
  needs: ['functionPolicy'],
  judge: ({ functionPolicy }, { asset }) => judgePolicy(functionPolicy, 'lambda', asset),
  fix: ({ region, name, resource, facts: { functionPolicy } }) => {
    const grants = functionPolicy
      ? publicGrants(functionPolicy, { service: 'lambda', resources: [resource] })
      : [];
    const ids = grants.flatMap(({ statement }) => statement.Sid ?? []);
    return {
      cli: script(
        ...ids.map(
          (id) =>
            shell`aws lambda remove-permission --region ${region} --function-name ${name} --statement-id ${id}`,
        ),
      ),
    };
  },
});
