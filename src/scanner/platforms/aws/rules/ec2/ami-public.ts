import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const ec2AmiPublic = defineRule({
  code: 'aws-ec2-ami-public',
  priority: 1,
  title: 'Make machine images private',
  description: 'Checks that none of the account’s own AMIs is public.',
  why: 'Any AWS customer can start a server from a public image and read its code, keys and history.',
  steps: [
    'In EC2, open AMIs, select the image and choose Actions, Edit AMI permissions.',
    'Choose Private, and add the accounts that need it.',
    'Replace any secret that the image holds.',
  ],
  guide:
    'Servers and copies that others have already made stay theirs. To stop it happening again, turn on Block public access for AMIs in the region.',
  link: 'https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/sharingamis-intro.html',
  benchmarks: [],
  asset: 'image',
  needs: ['image'],
  judge: ({ image }) =>
    image.isPublic
      ? fail('Every AWS account can launch this image.', 'public')
      : pass('The image is not public.'),
  fix: ({ region, resource }) => ({
    cli: shell`aws ec2 modify-image-attribute --region ${region} --image-id ${idOf(resource)} --launch-permission 'Remove=[{Group=all}]'`,
  }),
});
