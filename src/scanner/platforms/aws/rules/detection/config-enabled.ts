import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const configEnabled = defineRule({
  code: 'aws-config-enabled',
  priority: 3,
  title: 'Record changes with AWS Config',
  description: 'Checks that each region has a configuration recorder that is recording.',
  why: 'It keeps the history of every setting, so that you can tell what a resource looked like before an incident.',
  steps: [
    'Open AWS Config and switch to the region.',
    'Choose Get started, or in Settings choose Start recording.',
    'Record all resource types, and choose a bucket for the history.',
  ],
  guide:
    'Config is charged for each change that it records, which adds up where resources come and go quickly. Record IAM resources in one region only.',
  link: 'https://docs.aws.amazon.com/config/latest/developerguide/gs-console.html',
  benchmarks: ['CIS AWS 5.0: 3.3'],
  asset: 'region',
  needs: ['configRecorders'],
  judge: ({ configRecorders }) => {
    const recording = configRecorders.find(({ isRecording }) => isRecording);
    if (recording) return pass(`The recorder ${recording.name} is recording.`);
    return fail(
      configRecorders.map(({ name }) => `The recorder ${name} is stopped.`).join(' ') ||
        'The region has no configuration recorder.',
    );
  },
  fix: ({ region, facts }) => {
    const [stopped] = facts.configRecorders ?? [];
    return {
      cli: stopped
        ? shell`aws configservice start-configuration-recorder --region ${region} --configuration-recorder-name ${stopped.name}`
        : script(
            '# Set LOG_BUCKET, and ROLE_ARN to a role that AWS Config can assume:',
            shell`aws configservice subscribe --region ${region} --s3-bucket "$LOG_BUCKET" --iam-role "$ROLE_ARN" --sns-topic config-changes`,
          ),
    };
  },
});
