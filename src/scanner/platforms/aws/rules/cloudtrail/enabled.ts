import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { idOf, parseArn } from '../../arn.ts';
import { defineRule } from '../../define.ts';
import type { AwsFacts } from '../../facts.ts';
import { isRecording } from '../../reads/cloudtrail.ts';

function faultOf({ isLogging, logsManagement }: AwsFacts['coveringTrails'][number]): string {
  if (!isLogging) return 'is stopped';
  return logsManagement
    ? 'cannot deliver its log files to its bucket'
    : 'leaves out management events that make changes';
}

export const cloudtrailEnabled = defineRule({
  code: 'aws-cloudtrail-enabled',
  priority: 1,
  title: 'Record activity with CloudTrail',
  description:
    'Checks that in each region some trail, local, multi-region or organization-wide, is logging management events that make changes, and can deliver them to its bucket.',
  why: 'Without a trail, the record of who did what is lost after 90 days, and many break-ins are found later than that.',
  steps: [
    'In CloudTrail, open Trails. If one is stopped, choose it and then Start logging.',
    'Otherwise choose Create trail; one made in the console covers every region.',
    'Under Events, keep Management events with both Read and Write.',
  ],
  guide:
    'One multi-region trail closes this finding everywhere, so create it only once. The first copy of management events is free, apart from storage. If a trail was stopped, find out who stopped it.',
  link: 'https://docs.aws.amazon.com/awscloudtrail/latest/userguide/cloudtrail-create-a-trail-using-the-console-first-time.html',
  benchmarks: ['CIS AWS 5.0: 3.1'],
  asset: 'region',
  needs: ['coveringTrails'],
  judge: ({ coveringTrails }) => {
    const working = coveringTrails.find(isRecording);
    if (working)
      return pass(`The trail ${idOf(working.arn)} is logging this region’s management events.`);
    const reasons = coveringTrails.map(
      (trail) => `The trail ${idOf(trail.arn)} ${faultOf(trail)}.`,
    );
    return fail(reasons.join(' ') || 'No trail covers this region.');
  },
  fix: ({ region, facts: { coveringTrails = [] } }) => {
    const existing = coveringTrails.find(({ logsManagement }) => logsManagement);
    if (existing) {
      // By ARN, because a bare name cannot reach an organization's trail.
      const target = shell`--region ${parseArn(existing.arn).region} --name ${existing.arn}`;
      return {
        cli: existing.isLogging
          ? script(
              '# Shows what S3 answered. Restore the log bucket, or its policy for CloudTrail:',
              `aws cloudtrail get-trail-status ${target} --query LatestDeliveryError`,
            )
          : `aws cloudtrail start-logging ${target}`,
      };
    }
    return {
      cli: script(
        '# Set LOG_BUCKET to a bucket whose policy lets CloudTrail write to it:',
        shell`aws cloudtrail create-trail --region ${region} --name management-events --s3-bucket-name "$LOG_BUCKET" --is-multi-region-trail --enable-log-file-validation`,
        shell`aws cloudtrail start-logging --region ${region} --name management-events`,
      ),
    };
  },
});
