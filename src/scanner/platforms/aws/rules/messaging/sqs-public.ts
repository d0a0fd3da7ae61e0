import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { judgePolicy, rewritePolicy } from '../public-policy.ts';

export const sqsPublic = defineRule({
  code: 'aws-sqs-public',
  priority: 1,
  title: 'Close queues that are open to everyone',
  description: 'Checks that no SQS queue’s policy lets everyone in.',
  why: 'Strangers can read or delete your messages, or feed their own to the program behind the queue.',
  steps: [
    'In SQS, choose the queue and then Edit.',
    'Under Access policy, name the principals in the open statement, or add an aws:SourceArn condition for the topic or bucket that sends to it.',
    'Save the queue.',
  ],
  guide:
    'An SNS topic that delivers through the open statement fails silently once it is gone. The command removes it, so add a narrow one for each sender.',
  link: 'https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/sqs-security-best-practices.html',
  benchmarks: [],
  asset: 'sqs-queue',
  needs: ['queuePolicy'],
  judge: ({ queuePolicy }, { asset }) => judgePolicy(queuePolicy, 'sqs', asset),
  fix: rewritePolicy('queuePolicy', 'sqs', ({ region, facts: { queue } }, policy) =>
    queue
      ? shell`aws sqs set-queue-attributes --region ${region} --queue-url ${queue.url} --attributes ${{ Policy: policy ? JSON.stringify(policy) : '' }}`
      : null,
  ),
});
