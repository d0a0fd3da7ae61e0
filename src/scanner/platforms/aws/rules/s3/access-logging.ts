import { Unread } from '../../../../engine/read.ts';
import { fail, pass, unknown } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const s3AccessLogging = defineRule({
  code: 'aws-s3-access-logging',
  priority: 3,
  title: 'Log access to buckets',
  description:
    'Checks that server access logging is on for each bucket, apart from those that receive the logs of others.',
  why: 'After a leak, these logs are how you learn which files were taken and by whom.',
  steps: [
    'Create or choose a log bucket in the same region and account.',
    'In S3, open the bucket’s Properties tab and choose Edit under Server access logging.',
    'Choose Enable, pick the log bucket and save.',
  ],
  guide:
    'The console lets S3 write to the log bucket for you; with the command, its policy must already allow logging.s3.amazonaws.com. Logs are charged as storage, so let them expire.',
  link: 'https://docs.aws.amazon.com/AmazonS3/latest/userguide/enable-server-access-logging.html',
  benchmarks: [],
  asset: 'bucket',
  needs: ['bucketLogTarget'],
  optional: ['receivesLogs'],
  judge: ({ bucketLogTarget, receivesLogs }) => {
    if (bucketLogTarget !== null) return pass(`Access is logged to the bucket ${bucketLogTarget}.`);
    if (receivesLogs instanceof Unread) return unknown(receivesLogs);
    return receivesLogs ? null : fail('Server access logging is off.');
  },
  fix: ({ name }) => ({
    cli: script(
      '# Set LOG_BUCKET to a log bucket in the same region:',
      shell`aws s3api put-bucket-logging --bucket ${name} --bucket-logging-status '{"LoggingEnabled":{"TargetBucket":"'"$LOG_BUCKET"'","TargetPrefix":'${JSON.stringify(`${name}/`)}'}}'`,
    ),
  }),
});
