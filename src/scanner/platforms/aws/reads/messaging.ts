import { idOf } from '../arn.ts';
import { type AwsReads, by, detail, item, regionOf } from '../define.ts';
import { required } from '../failures.ts';
import { parsePolicy } from '../policy/document.ts';
import { regional, regionalNames } from './regional.ts';

export const messagingReads: AwsReads<'topic' | 'topicPolicy' | 'queue' | 'queuePolicy'> = {
  topic: regionalNames('sns:ListTopics', 'sns-topic', async (aws, region) => {
    const topics = await aws.list('sns:ListTopics', region, {}, 'Topics');
    return topics
      .map((topic) => required(topic, 'TopicArn'))
      .map((arn) => ({ arn, name: idOf(arn) }));
  }),

  topicPolicy: detail({
    ...by('sns:GetTopicAttributes'),
    on: 'sns-topic',
    goneOn: ['NotFoundException'],
    read: async (aws, topic) => {
      const { Policy } = required(
        await aws.call('sns:GetTopicAttributes', regionOf(topic), { TopicArn: topic.resource }),
        'Attributes',
      );
      return Policy ? parsePolicy(Policy) : null;
    },
  }),

  queue: regional('sqs:ListQueues', 'sqs-queue', [], async (aws, region, arn) => {
    // Without MaxResults, SQS stops at 1,000 queues and gives no token.
    const pages = await aws.pages('sqs:ListQueues', region, {
      MaxResults: 1000,
      QueueNamePrefix: arn && idOf(arn),
    });
    return pages
      .flatMap(({ QueueUrls = [] }) => QueueUrls)
      .map((url) => item(aws.arn('sqs', region, idOf(url)), idOf(url), region, { url }));
  }),

  queuePolicy: detail({
    ...by('sqs:GetQueueAttributes'),
    on: 'sqs-queue',
    needs: ['queue'],
    goneOn: ['QueueDoesNotExist'],
    read: async (aws, asset, { queue }) => {
      // The ARN is asked for so that a queue with no policy still gives an answer that can be told from none.
      const reply = await aws.call('sqs:GetQueueAttributes', regionOf(asset), {
        QueueUrl: queue.url,
        AttributeNames: ['Policy', 'QueueArn'],
      });
      const { Policy } = required(reply, 'Attributes');
      return Policy ? parsePolicy(Policy) : null;
    },
  }),
};
