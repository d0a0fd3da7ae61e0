import { fail, pass } from '../../../../engine/rule.ts';
import { script, shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const vpcFlowLogs = defineRule({
  code: 'aws-vpc-flow-logs',
  priority: 3,
  title: 'Turn on VPC flow logs',
  description: 'Checks that each VPC has an active flow log that is being delivered.',
  why: 'Without flow logs there is no record of which addresses talked to your servers, or of what left them.',
  steps: [
    'In VPC, open Your VPCs, choose the VPC and its Flow logs tab.',
    'Choose Create flow log, with the filter All.',
    'Send it to an S3 bucket or a CloudWatch log group.',
  ],
  guide:
    'Flow logs are charged by volume, and S3 is the cheaper destination. If a default VPC is unused, deleting it also closes this finding.',
  link: 'https://docs.aws.amazon.com/vpc/latest/userguide/working-with-flow-logs.html',
  benchmarks: ['CIS AWS 5.0: 3.7'],
  asset: 'vpc',
  needs: ['flowLogs'],
  judge: ({ flowLogs }) =>
    flowLogs.length > 0
      ? pass(`Traffic is recorded by ${inWords(flowLogs)}.`)
      : fail('The VPC has no active flow log that is being delivered.'),
  fix: ({ region, resource }) => ({
    cli: script(
      '# Set LOG_BUCKET_ARN to the bucket that should receive the logs:',
      shell`aws ec2 create-flow-logs --region ${region} --resource-type VPC --resource-ids ${idOf(resource)} --traffic-type ALL --log-destination-type s3 --log-destination "$LOG_BUCKET_ARN"`,
    ),
  }),
});
