import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';
import { type Condition, conditionsOf, isBoolean } from '../../policy/conditions.ts';
import type { Statement } from '../../policy/document.ts';
import { coversAction, coversResource } from '../../policy/patterns.ts';
import { namesEveryone } from '../../policy/public-access.ts';
import { guardedBucket } from './public-access.ts';

function deniesPlainHttp(statement: Statement): boolean {
  const conditions = conditionsOf(statement);
  const isAboutTransport = ({ key }: Condition): boolean => key === 'aws:securetransport';
  // AWS's own example exempts its services, whose calls to each other hide the transport.
  const isHarmless = (condition: Condition): boolean =>
    condition.operator === 'bool' &&
    isBoolean(condition, false) &&
    (isAboutTransport(condition) || condition.key === 'aws:principalisawsservice');
  return (
    statement.Effect === 'Deny' &&
    namesEveryone(statement.Principal) &&
    coversAction(statement, 's3:*') &&
    conditions.some(isAboutTransport) &&
    conditions.every(isHarmless)
  );
}

export const s3TlsOnly = defineRule({
  code: 'aws-s3-tls-only',
  priority: 3,
  title: 'Refuse unencrypted connections to buckets',
  description:
    'Checks that the bucket policy denies everyone every action, on the bucket and its objects, when aws:SecureTransport is false.',
  why: 'S3 also answers plain HTTP, on which files and signed links can be read on their way.',
  steps: [
    'In S3, open the bucket’s Permissions tab and edit the bucket policy.',
    'Add a statement that denies s3:* to the principal *, on the bucket and on bucket/*.',
    'Give it the condition Bool, aws:SecureTransport, false.',
  ],
  guide:
    'The SDKs and the CLI use HTTPS already, but S3 website endpoints speak only HTTP and will stop working. The command keeps the statements that the policy had at the last scan.',
  link: 'https://docs.aws.amazon.com/AmazonS3/latest/userguide/security-best-practices.html',
  benchmarks: ['CIS AWS 5.0: 2.1.1'],
  asset: 'bucket',
  needs: ['bucketPolicy'],
  judge: ({ bucketPolicy }, { asset }) => {
    if (!bucketPolicy) return fail('The bucket has no policy, so it accepts plain HTTP.');
    const denials = bucketPolicy.Statement.filter(deniesPlainHttp);
    if (denials.length === 0)
      return fail('No statement denies s3:* to everyone when aws:SecureTransport is false.');
    const uncovered = guardedBucket(asset).resources.filter(
      (resource) => !denials.some((denial) => coversResource(denial, resource)),
    );
    return uncovered.length > 0
      ? fail(`The statement that denies plain HTTP does not cover ${inWords(uncovered)}.`)
      : pass('The bucket policy denies plain HTTP.');
  },
  fix: (asset) => {
    const { bucketPolicy } = asset.facts;
    if (bucketPolicy === undefined) return {};
    const denial = {
      Effect: 'Deny',
      Principal: '*',
      Action: 's3:*',
      Resource: guardedBucket(asset).resources,
      Condition: { Bool: { 'aws:SecureTransport': 'false' } },
    };
    const policy = {
      Version: '2012-10-17',
      ...bucketPolicy,
      Statement: [...(bucketPolicy?.Statement ?? []), denial],
    };
    return { cli: shell`aws s3api put-bucket-policy --bucket ${asset.name} --policy ${policy}` };
  },
});
