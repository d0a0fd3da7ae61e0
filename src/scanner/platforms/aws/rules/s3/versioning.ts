import { fail, pass } from '../../../../engine/rule.ts';
import { shell, terraform } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';

export const s3Versioning = defineRule({
  code: 'aws-s3-versioning',
  priority: 3,
  title: 'Turn on bucket versioning',
  description: 'Checks that versioning is enabled on each bucket.',
  why: 'Without earlier versions, a file that is overwritten or deleted, by accident or by ransomware, is gone for good.',
  steps: [
    'In S3, open the bucket’s Properties tab.',
    'Under Bucket Versioning, choose Edit, then Enable.',
    'On the Management tab, add a lifecycle rule that expires old versions.',
  ],
  guide:
    'Every version is charged as storage. Versioning can later be suspended, but never removed.',
  link: 'https://docs.aws.amazon.com/AmazonS3/latest/userguide/manage-versioning-examples.html',
  benchmarks: [],
  asset: 'bucket',
  needs: ['bucketVersioning'],
  judge: ({ bucketVersioning }) => {
    if (bucketVersioning === 'Enabled') return pass('Versioning is enabled.');
    return fail(
      bucketVersioning === null ? 'Versioning has never been enabled.' : 'Versioning is suspended.',
    );
  },
  fix: ({ name }) => ({
    cli: shell`aws s3api put-bucket-versioning --bucket ${name} --versioning-configuration Status=Enabled`,
    terraform: terraform('aws_s3_bucket_versioning', name, {
      bucket: name,
      versioning_configuration: { status: 'Enabled' },
    }),
  }),
});
