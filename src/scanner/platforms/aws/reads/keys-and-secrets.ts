import { idOf } from '../arn.ts';
import { type AwsReads, by, detail, item, regionOf } from '../define.ts';
import type { AwsFacts } from '../facts.ts';
import { required } from '../failures.ts';
import { parsePolicy } from '../policy/document.ts';
import { AwsSession } from '../session.ts';
import { regional, regionalNames } from './regional.ts';

const onKey = { on: 'kms-key', goneOn: ['NotFoundException'] };
/** ACM lists only RSA 1024 and 2048 certificates unless it is asked for the others. */
const KEY_TYPES = [
  'RSA_1024',
  'RSA_2048',
  'RSA_3072',
  'RSA_4096',
  'EC_prime256v1',
  'EC_secp384r1',
  'EC_secp521r1',
] as const;

export async function listCertificates(
  aws: Pick<AwsSession, 'list'>,
  region: string,
): Promise<{ arn: string; name: string; createdAt: Date | undefined }[]> {
  const Includes = { keyTypes: [...KEY_TYPES] };
  // Certificates from Amazon's N2 roots are listed only on request, and then with no others.
  const lists = await Promise.all([
    aws.list('acm:ListCertificates', region, { Includes }, 'CertificateSummaryList'),
    aws.list(
      'acm:ListCertificates',
      region,
      { Includes, RootHierarchyTypes: ['N2_AMAZON_MANAGED', 'N2_SFG2_AMAZON_MANAGED'] },
      'CertificateSummaryList',
    ),
  ]);
  const byArn = new Map(
    lists.flat().map((summary) => [required(summary, 'CertificateArn'), summary]),
  );
  return [...byArn].map(([arn, summary]) => ({
    arn,
    name: summary.DomainName || idOf(arn),
    createdAt: summary.CreatedAt ?? summary.ImportedAt,
  }));
}

export const keyAndSecretReads: AwsReads<
  | 'key'
  | 'keyDetails'
  | 'regionAliases'
  | 'keyAliases'
  | 'keyRotates'
  | 'keyPolicy'
  | 'secret'
  | 'secretPolicy'
  | 'certificate'
  | 'certificateDetails'
> = {
  key: regionalNames('kms:ListKeys', 'kms-key', async (aws, region) => {
    const keys = await aws.list('kms:ListKeys', region, { Limit: 1000 }, 'Keys');
    return keys.map((key) => ({ arn: required(key, 'KeyArn'), name: required(key, 'KeyId') }));
  }),

  keyDetails: detail({
    ...by('kms:DescribeKey'),
    ...onKey,
    read: async (aws, key) => {
      const metadata = required(
        await aws.call('kms:DescribeKey', regionOf(key), { KeyId: key.name }),
        'KeyMetadata',
      );
      return {
        isCustomerManaged: required(metadata, 'KeyManager') === 'CUSTOMER',
        state: required(metadata, 'KeyState'),
        spec: required(metadata, 'KeySpec'),
        origin: required(metadata, 'Origin'),
      };
    },
  }),

  regionAliases: detail({
    ...by('kms:ListAliases'),
    on: 'region',
    isTransient: true,
    read: async (aws, region) => {
      const aliases = await aws.list(
        'kms:ListAliases',
        regionOf(region),
        { Limit: 100 },
        'Aliases',
      );
      const byKey: AwsFacts['regionAliases'] = {};
      for (const { TargetKeyId, AliasName } of aliases)
        if (TargetKeyId && AliasName) (byKey[TargetKeyId] ??= []).push(AliasName);
      return byKey;
    },
  }),

  keyAliases: detail({
    ...by('kms:ListAliases'),
    on: 'kms-key',
    isTransient: true,
    needs: ['regionAliases'],
    read: (_aws, key, { regionAliases }) => (regionAliases[key.name] ?? []).toSorted(),
  }),

  keyRotates: detail({
    ...by('kms:GetKeyRotationStatus'),
    ...onKey,
    needs: ['keyDetails'],
    read: async (aws, key, { keyDetails: { isCustomerManaged, state, spec, origin } }) => {
      if (
        !isCustomerManaged ||
        state !== 'Enabled' ||
        spec !== 'SYMMETRIC_DEFAULT' ||
        origin !== 'AWS_KMS'
      )
        return null;
      return required(
        await aws.call('kms:GetKeyRotationStatus', regionOf(key), { KeyId: key.name }),
        'KeyRotationEnabled',
      );
    },
  }),

  keyPolicy: detail({
    ...by('kms:GetKeyPolicy'),
    ...onKey,
    needs: ['keyDetails'],
    read: async (aws, key, { keyDetails }) => {
      if (!keyDetails.isCustomerManaged) return null;
      return parsePolicy(
        required(
          await aws.call('kms:GetKeyPolicy', regionOf(key), {
            KeyId: key.name,
            PolicyName: 'default',
          }),
          'Policy',
        ),
      );
    },
  }),

  secret: regional(
    'secretsmanager:ListSecrets',
    'secret',
    ['ResourceNotFoundException'],
    async (aws, region, arn) => {
      const secrets = arn
        ? [await aws.call('secretsmanager:DescribeSecret', region, { SecretId: arn })]
        : await aws.list('secretsmanager:ListSecrets', region, { MaxResults: 100 }, 'SecretList');
      return secrets
        .filter(({ DeletedDate }) => !DeletedDate)
        .map((secret) =>
          item(
            required(secret, 'ARN'),
            required(secret, 'Name'),
            region,
            { name: required(secret, 'Name') },
            secret.CreatedDate,
          ),
        );
    },
  ),

  secretPolicy: detail({
    ...by('secretsmanager:GetResourcePolicy'),
    on: 'secret',
    goneOn: ['ResourceNotFoundException'],
    read: async (aws, secret) => {
      const reply = await aws.call('secretsmanager:GetResourcePolicy', regionOf(secret), {
        SecretId: secret.resource,
      });
      required(reply, 'ARN');
      return reply.ResourcePolicy ? parsePolicy(reply.ResourcePolicy) : null;
    },
  }),

  certificate: regionalNames('acm:ListCertificates', 'certificate', listCertificates),

  certificateDetails: detail({
    ...by('acm:DescribeCertificate'),
    on: 'certificate',
    goneOn: ['ResourceNotFoundException'],
    read: async (aws, asset) => {
      const certificate = required(
        await aws.call('acm:DescribeCertificate', regionOf(asset), {
          CertificateArn: asset.resource,
        }),
        'Certificate',
      );
      return {
        expiresAt: certificate.NotAfter?.toISOString() ?? null,
        isInUse: (certificate.InUseBy ?? []).length > 0,
        isIssuedByAmazon: certificate.Type !== 'IMPORTED',
      };
    },
  }),
};
