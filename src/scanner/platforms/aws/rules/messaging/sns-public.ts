import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { judgePolicy, rewritePolicy } from '../public-policy.ts';

export const snsPublic = defineRule({
  code: 'aws-sns-public',
  priority: 1,
  title: 'Close topics that are open to everyone',
  description: 'Checks that no SNS topic’s policy lets every AWS principal in.',
  why: 'Strangers can subscribe and read your messages, or publish false ones that your systems and staff will trust.',
  steps: [
    'In SNS, open Topics, choose the topic and then Edit.',
    'Under Access policy, name the principals in the open statement, or add an aws:SourceArn or aws:SourceAccount condition.',
    'Look through the topic’s subscriptions for any that you do not know.',
  ],
  guide:
    'S3 events and CloudWatch alarms may publish through the open statement. The command removes it, so give them a narrow one first.',
  link: 'https://docs.aws.amazon.com/sns/latest/dg/sns-security-best-practices.html',
  benchmarks: [],
  asset: 'sns-topic',
  needs: ['topicPolicy'],
  judge: ({ topicPolicy }, { asset }) => judgePolicy(topicPolicy, 'sns', asset),
  fix: rewritePolicy('topicPolicy', 'sns', ({ region, resource, account }, policy) => {
    // A topic cannot be without a policy.
    const owner = {
      Effect: 'Allow',
      Principal: { AWS: account },
      Action: 'sns:Publish',
      Resource: resource,
    };
    return shell`aws sns set-topic-attributes --region ${region} --topic-arn ${resource} --attribute-name Policy --attribute-value ${policy ?? { Version: '2012-10-17', Statement: [owner] }}`;
  }),
});
