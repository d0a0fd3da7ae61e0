import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const dynamodbPitr = defineRule({
  code: 'aws-dynamodb-pitr',
  priority: 3,
  title: 'Turn on point-in-time recovery for tables',
  description: 'Checks that point-in-time recovery is on for each DynamoDB table.',
  why: 'It lets you bring a table back to any second of the last 35 days, after a bug or an attack has damaged it.',
  steps: [
    'In DynamoDB, choose the table and its Backups tab.',
    'Under Point-in-time recovery, choose Edit.',
    'Turn it on and save.',
  ],
  guide:
    'It is charged by the table’s size and does not slow it down. For caches and lock tables, accept the finding.',
  link: 'https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/Point-in-time-recovery.html',
  benchmarks: [],
  asset: 'dynamodb-table',
  needs: ['hasPointInTimeRecovery'],
  judge: ({ hasPointInTimeRecovery }) =>
    hasPointInTimeRecovery
      ? pass('Point-in-time recovery is on.')
      : fail('Point-in-time recovery is off.'),
  fix: ({ region, name }) => ({
    cli: shell`aws dynamodb update-continuous-backups --region ${region} --table-name ${name} --point-in-time-recovery-specification PointInTimeRecoveryEnabled=true`,
  }),
});
