import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { idOf } from '../../arn.ts';
import { defineRule } from '../../define.ts';

export const ebsSnapshotPublic = defineRule({
  code: 'aws-ebs-snapshot-public',
  priority: 1,
  title: 'Make disk snapshots private',
  description: 'Checks that no EBS snapshot lets every AWS account create a volume from it.',
  why: 'A public snapshot is a whole disk that anyone can mount, and people search for them all the time.',
  steps: [
    'In EC2, open Snapshots, select the snapshot and choose Actions, Snapshot settings, Modify permissions.',
    'Choose Private and save.',
    'Replace any secret that was on the disk.',
  ],
  guide:
    'AWS does not tell you who has copied it, so assume that someone has. Block public access for snapshots prevents it for a whole region.',
  link: 'https://docs.aws.amazon.com/ebs/latest/userguide/ebs-modifying-snapshot-permissions.html',
  benchmarks: [],
  asset: 'ebs-snapshot',
  needs: ['snapshotSharedWith'],
  judge: ({ snapshotSharedWith: accounts }) => {
    if (accounts.includes('all'))
      return fail('Its createVolumePermission includes the group all.', 'public');
    return pass(
      accounts.length > 0 ? `It is shared only with ${inWords(accounts)}.` : 'It is not shared.',
    );
  },
  fix: ({ region, resource }) => ({
    cli: shell`aws ec2 modify-snapshot-attribute --region ${region} --snapshot-id ${idOf(resource)} --attribute createVolumePermission --operation-type remove --group-names all`,
  }),
});
