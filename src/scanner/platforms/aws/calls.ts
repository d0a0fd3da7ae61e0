import { createRequire } from 'node:module';

// The clients are CommonJS, and import() would parse each twice more before running it.
const loadSdk = createRequire(import.meta.url);

/**
 * Every AWS call that Parapet can make. The client accepts no other, and tests hold the table against the
 * role template. `paging` is the token's name in a request and in a reply.
 */
export const SERVICES = {
  accessanalyzer: {
    label: 'Access Analyzer',
    prefix: 'access-analyzer',
    client: 'AccessAnalyzerClient',
    load: (): typeof import('@aws-sdk/client-accessanalyzer') =>
      loadSdk('@aws-sdk/client-accessanalyzer'),
    paging: ['nextToken', 'nextToken'],
    actions: ['ListAnalyzers'],
  },
  account: {
    label: 'Account',
    client: 'AccountClient',
    load: (): typeof import('@aws-sdk/client-account') => loadSdk('@aws-sdk/client-account'),
    actions: ['GetAlternateContact'],
  },
  acm: {
    label: 'Certificate Manager',
    client: 'ACMClient',
    load: (): typeof import('@aws-sdk/client-acm') => loadSdk('@aws-sdk/client-acm'),
    actions: ['DescribeCertificate', 'ListCertificates'],
  },
  cloudtrail: {
    label: 'CloudTrail',
    client: 'CloudTrailClient',
    load: (): typeof import('@aws-sdk/client-cloudtrail') => loadSdk('@aws-sdk/client-cloudtrail'),
    actions: ['DescribeTrails', 'GetEventSelectors', 'GetTrailStatus'],
  },
  config: {
    label: 'Config',
    client: 'ConfigServiceClient',
    load: (): typeof import('@aws-sdk/client-config-service') =>
      loadSdk('@aws-sdk/client-config-service'),
    actions: [
      'DescribeComplianceByConfigRule',
      'DescribeConfigurationRecorderStatus',
      'GetComplianceDetailsByConfigRule',
      'GetComplianceDetailsByResource',
    ],
  },
  dynamodb: {
    label: 'DynamoDB',
    client: 'DynamoDBClient',
    load: (): typeof import('@aws-sdk/client-dynamodb') => loadSdk('@aws-sdk/client-dynamodb'),
    paging: ['ExclusiveStartTableName', 'LastEvaluatedTableName'],
    actions: ['DescribeContinuousBackups', 'ListTables'],
  },
  ec2: {
    label: 'EC2',
    client: 'EC2Client',
    load: (): typeof import('@aws-sdk/client-ec2') => loadSdk('@aws-sdk/client-ec2'),
    actions: [
      'DescribeFlowLogs',
      'DescribeImages',
      'DescribeInstanceAttribute',
      'DescribeInstances',
      'DescribeNetworkAcls',
      'DescribeRegions',
      'DescribeSecurityGroups',
      'DescribeSnapshotAttribute',
      'DescribeSnapshots',
      'DescribeVolumes',
      'DescribeVpcs',
      'GetEbsEncryptionByDefault',
      'GetManagedPrefixListEntries',
    ],
  },
  ecr: {
    label: 'ECR',
    client: 'ECRClient',
    load: (): typeof import('@aws-sdk/client-ecr') => loadSdk('@aws-sdk/client-ecr'),
    paging: ['nextToken', 'nextToken'],
    actions: ['DescribeRepositories', 'GetRepositoryPolicy'],
  },
  efs: {
    label: 'EFS',
    prefix: 'elasticfilesystem',
    client: 'EFSClient',
    load: (): typeof import('@aws-sdk/client-efs') => loadSdk('@aws-sdk/client-efs'),
    paging: ['Marker', 'NextMarker'],
    actions: ['DescribeFileSystems'],
  },
  eks: {
    label: 'EKS',
    client: 'EKSClient',
    load: (): typeof import('@aws-sdk/client-eks') => loadSdk('@aws-sdk/client-eks'),
    paging: ['nextToken', 'nextToken'],
    actions: ['DescribeCluster', 'ListClusters'],
  },
  elbv2: {
    label: 'Load Balancing',
    prefix: 'elasticloadbalancing',
    client: 'ElasticLoadBalancingV2Client',
    load: (): typeof import('@aws-sdk/client-elastic-load-balancing-v2') =>
      loadSdk('@aws-sdk/client-elastic-load-balancing-v2'),
    paging: ['Marker', 'NextMarker'],
    actions: ['DescribeListeners', 'DescribeLoadBalancers'],
  },
  guardduty: {
    label: 'GuardDuty',
    client: 'GuardDutyClient',
    load: (): typeof import('@aws-sdk/client-guardduty') => loadSdk('@aws-sdk/client-guardduty'),
    actions: ['GetDetector', 'ListDetectors'],
  },
  iam: {
    label: 'IAM',
    client: 'IAMClient',
    load: (): typeof import('@aws-sdk/client-iam') => loadSdk('@aws-sdk/client-iam'),
    paging: ['Marker', 'Marker'],
    actions: [
      'GenerateCredentialReport',
      'GetAccessKeyLastUsed',
      'GetAccountAuthorizationDetails',
      'GetAccountPasswordPolicy',
      'GetAccountSummary',
      'GetCredentialReport',
      'GetGroupPolicy',
      'GetLoginProfile',
      'GetPolicy',
      'GetPolicyVersion',
      'GetRole',
      'GetRolePolicy',
      'GetUser',
      'GetUserPolicy',
      'ListAccessKeys',
      'ListMFADevices',
      'ListRoles',
      'ListUsers',
    ],
  },
  kms: {
    label: 'KMS',
    client: 'KMSClient',
    load: (): typeof import('@aws-sdk/client-kms') => loadSdk('@aws-sdk/client-kms'),
    paging: ['Marker', 'NextMarker'],
    actions: ['DescribeKey', 'GetKeyPolicy', 'GetKeyRotationStatus', 'ListAliases', 'ListKeys'],
  },
  lambda: {
    label: 'Lambda',
    client: 'LambdaClient',
    load: (): typeof import('@aws-sdk/client-lambda') => loadSdk('@aws-sdk/client-lambda'),
    paging: ['Marker', 'NextMarker'],
    actions: ['GetFunctionConfiguration', 'GetPolicy', 'ListFunctions'],
  },
  rds: {
    label: 'RDS',
    client: 'RDSClient',
    load: (): typeof import('@aws-sdk/client-rds') => loadSdk('@aws-sdk/client-rds'),
    paging: ['Marker', 'Marker'],
    actions: [
      'DescribeDBClusterSnapshotAttributes',
      'DescribeDBClusterSnapshots',
      'DescribeDBClusters',
      'DescribeDBInstances',
      'DescribeDBSnapshotAttributes',
      'DescribeDBSnapshots',
    ],
  },
  redshift: {
    label: 'Redshift',
    client: 'RedshiftClient',
    load: (): typeof import('@aws-sdk/client-redshift') => loadSdk('@aws-sdk/client-redshift'),
    paging: ['Marker', 'Marker'],
    actions: ['DescribeClusters'],
  },
  s3: {
    label: 'S3',
    client: 'S3Client',
    load: (): typeof import('@aws-sdk/client-s3') => loadSdk('@aws-sdk/client-s3'),
    paging: ['ContinuationToken', 'ContinuationToken'],
    actions: [
      'GetBucketAcl',
      'GetBucketLocation',
      'GetBucketLogging',
      'GetBucketPolicy',
      'GetBucketVersioning',
      'GetPublicAccessBlock',
      'ListBuckets',
    ],
  },
  s3control: {
    label: 'S3',
    client: 'S3ControlClient',
    load: (): typeof import('@aws-sdk/client-s3-control') => loadSdk('@aws-sdk/client-s3-control'),
    actions: ['GetPublicAccessBlock'],
  },
  secretsmanager: {
    label: 'Secrets Manager',
    client: 'SecretsManagerClient',
    load: (): typeof import('@aws-sdk/client-secrets-manager') =>
      loadSdk('@aws-sdk/client-secrets-manager'),
    actions: ['DescribeSecret', 'GetResourcePolicy', 'ListSecrets'],
  },
  securityhub: {
    label: 'Security Hub',
    client: 'SecurityHubClient',
    load: (): typeof import('@aws-sdk/client-securityhub') =>
      loadSdk('@aws-sdk/client-securityhub'),
    actions: ['DescribeHub'],
  },
  sns: {
    label: 'SNS',
    client: 'SNSClient',
    load: (): typeof import('@aws-sdk/client-sns') => loadSdk('@aws-sdk/client-sns'),
    actions: ['GetTopicAttributes', 'ListTopics'],
  },
  sqs: {
    label: 'SQS',
    client: 'SQSClient',
    load: (): typeof import('@aws-sdk/client-sqs') => loadSdk('@aws-sdk/client-sqs'),
    actions: ['GetQueueAttributes', 'ListQueues'],
  },
  sts: {
    label: 'STS',
    client: 'STSClient',
    load: (): typeof import('@aws-sdk/client-sts') => loadSdk('@aws-sdk/client-sts'),
    actions: ['AssumeRole', 'GetCallerIdentity'],
  },
} as const;

type Services = typeof SERVICES;

export type ServiceName = keyof Services;

export type Call = { [S in ServiceName]: `${S}:${Services[S]['actions'][number]}` }[ServiceName];

type CommandOf<C extends Call> = C extends `${infer S extends ServiceName}:${infer Action}`
  ? ReturnType<Services[S]['load']> extends Record<
      `${Action}Command`,
      new (input: never) => infer Command
    >
    ? Command
    : never
  : never;

export type InputOf<C extends Call> = CommandOf<C> extends { input: infer Input } ? Input : never;

export type ReplyOf<C extends Call> =
  CommandOf<C> extends {
    resolveMiddleware: (...args: never[]) => (...args: never[]) => Promise<{ output: infer Reply }>;
  }
    ? Reply
    : never;

export const CALLS = Object.entries(SERVICES).flatMap(([service, { actions }]) =>
  actions.map((action) => `${service}:${action}` as Call),
);

/** Made only for an account whose Config results are read in. */
export const CONFIG_RESULT_CALLS: readonly Call[] = [
  'config:DescribeComplianceByConfigRule',
  'config:GetComplianceDetailsByConfigRule',
  'config:GetComplianceDetailsByResource',
];

const PERMISSIONS_NAMED_OTHERWISE: Partial<Record<Call, string>> = {
  's3:GetPublicAccessBlock': 's3:GetBucketPublicAccessBlock',
  's3:ListBuckets': 's3:ListAllMyBuckets',
  's3control:GetPublicAccessBlock': 's3:GetAccountPublicAccessBlock',
};

export function partsOf(call: Call): [ServiceName, string] {
  return call.split(':') as [ServiceName, string];
}

/** The IAM action that allows a call. */
export function permissionOf(call: Call): string {
  const [name, action] = partsOf(call);
  const service = SERVICES[name];
  return (
    PERMISSIONS_NAMED_OTHERWISE[call] ?? `${'prefix' in service ? service.prefix : name}:${action}`
  );
}

export function pagingOf(call: Call): readonly [request: string, reply: string] {
  const service = SERVICES[partsOf(call)[0]];
  return 'paging' in service ? service.paging : ['NextToken', 'NextToken'];
}
