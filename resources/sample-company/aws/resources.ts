import type {
  Database,
  Permission,
  PublicBlock,
  SecretSighting,
} from '../../../src/scanner/platforms/aws/facts.ts';
import { allow, policy, SampleEstate, type SampleFacts } from './estate.ts';

export function block(isOn: boolean): PublicBlock {
  return {
    BlockPublicAcls: isOn,
    IgnorePublicAcls: isOn,
    BlockPublicPolicy: isOn,
    RestrictPublicBuckets: isOn,
  };
}

export function addBucket(estate: SampleEstate, name: string, facts: SampleFacts = {}): void {
  const arn = `arn:aws:s3:::${name}`;
  const tlsOnly = {
    Effect: 'Deny',
    Principal: '*',
    Action: 's3:*',
    Resource: [arn, `${arn}/*`],
    Condition: { Bool: { 'aws:SecureTransport': 'false' } },
  };
  const usual: SampleFacts = {
    bucket: { name },
    bucketPolicy: policy(tlsOnly),
    bucketPublicGrants: [],
    bucketPublicBlock: block(true),
    bucketVersioning: 'Enabled',
    bucketLogTarget: `example-logs-${estate.account}-${estate.region}`,
    receivesLogs: false,
  };
  estate.addGlobal('bucket', arn, name, { ...usual, ...facts }, { region: estate.region });
}

export function addLogBucket(estate: SampleEstate): void {
  addBucket(estate, `example-logs-${estate.account}-${estate.region}`, {
    bucketLogTarget: null,
    receivesLogs: true,
  });
}

export function publicRead(bucket: string): SampleFacts {
  return {
    bucketPolicy: policy(
      allow('s3:GetObject', `arn:aws:s3:::${bucket}/*`, { Sid: 'PublicRead', Principal: '*' }),
    ),
    bucketPublicBlock: block(false),
  };
}

const EC2_TYPES = {
  'security-group': ['security-group', 'sg'],
  instance: ['instance', 'i'],
  image: ['image', 'ami'],
  'ebs-volume': ['volume', 'vol'],
  'ebs-snapshot': ['snapshot', 'snap'],
  vpc: ['vpc', 'vpc'],
  'network-acl': ['network-acl', 'acl'],
} as const;

function ec2Id(estate: SampleEstate, kind: keyof typeof EC2_TYPES, label: string): string {
  return `${EC2_TYPES[kind][1]}-0${estate.hex(kind + label, 16)}`;
}

export function addEc2(
  estate: SampleEstate,
  kind: keyof typeof EC2_TYPES,
  label: string,
  facts: SampleFacts,
): void {
  const id = ec2Id(estate, kind, label);
  const owner = kind === 'image' || kind === 'ebs-snapshot' ? '' : estate.account;
  estate.add(
    kind,
    `arn:aws:ec2:${estate.region}:${owner}:${EC2_TYPES[kind][0]}/${id}`,
    `${label} (${id})`,
    facts,
  );
}

export function tcp(port: number, peer = '0.0.0.0/0'): Permission {
  return { protocol: 'tcp', from: port, to: port, peer };
}

const EVERYTHING: Permission = { protocol: '-1', from: null, to: null, peer: '0.0.0.0/0' };

export function addGroup(estate: SampleEstate, label: string, ...ingress: Permission[]): string {
  const id = ec2Id(estate, 'security-group', label);
  addEc2(estate, 'security-group', label, {
    securityGroup: { id, isDefault: false, ingress, egress: [EVERYTHING] },
  });
  return id;
}

export function addNetwork(
  estate: SampleEstate,
  label: string,
  { isLogged = true, isHardened = true } = {},
): void {
  addEc2(estate, 'vpc', label, {
    vpc: { isDefault: false },
    flowLogs: isLogged ? [`fl-0${estate.hex(label, 16)}`] : [],
  });
  const denials = [22, 3389].map((port, index) => ({
    ...tcp(port),
    number: 90 + index,
    isAllow: false,
  }));
  addEc2(estate, 'network-acl', label, {
    aclIngress: [...(isHardened ? denials : []), { ...EVERYTHING, number: 100, isAllow: true }],
  });
  const id = ec2Id(estate, 'security-group', 'default');
  const rules = isHardened
    ? { ingress: [], egress: [] }
    : { ingress: [{ ...EVERYTHING, peer: id }], egress: [EVERYTHING] };
  addEc2(estate, 'security-group', 'default', { securityGroup: { id, isDefault: true, ...rules } });
}

interface ServerSettings {
  requiresTokens?: boolean;
  isEncrypted?: boolean;
  publicAddresses?: string[];
  userDataSecrets?: SecretSighting[];
}

export function addServer(
  estate: SampleEstate,
  label: string,
  settings: ServerSettings = {},
): void {
  const {
    requiresTokens = true,
    isEncrypted = true,
    publicAddresses = [],
    userDataSecrets = [],
  } = settings;
  addEc2(estate, 'instance', label, {
    instance: { state: 'running', isMetadataOn: true, requiresTokens, publicAddresses },
    userDataSecrets,
  });
  addEc2(estate, 'ebs-volume', `${label} root disk`, { volume: { isEncrypted } });
}

export function addDatabase(
  estate: SampleEstate,
  name: string,
  settings: Partial<Database>,
  databaseOpenGroups: string[] = [],
): void {
  const database: Database = {
    engine: 'postgres',
    isPublic: false,
    port: 5432,
    securityGroups: [],
    isEncrypted: true,
    backupDays: 14,
    isReplica: false,
    hasDeletionProtection: true,
    hasMinorUpgrades: true,
    cluster: null,
    ...settings,
  };
  estate.add('rds-instance', estate.arn('rds', `db:${name}`), name, {
    database,
    databaseOpenGroups,
    isDeletionProtected: database.hasDeletionProtection,
  });
}

export function addTable(estate: SampleEstate, name: string, hasPointInTimeRecovery = true): void {
  estate.add('dynamodb-table', estate.arn('dynamodb', `table/${name}`), name, {
    table: { name },
    hasPointInTimeRecovery,
  });
}

export function addKey(estate: SampleEstate, purpose: string, facts: SampleFacts = {}): string {
  const name = estate.uuid(purpose);
  const arn = estate.arn('kms', `key/${name}`);
  estate.add('kms-key', arn, name, {
    key: { name },
    keyDetails: {
      isCustomerManaged: true,
      state: 'Enabled',
      spec: 'SYMMETRIC_DEFAULT',
      origin: 'AWS_KMS',
    },
    keyAliases: [`alias/${purpose}`],
    keyRotates: true,
    keyPolicy: policy(allow('kms:*', '*', { Principal: { AWS: estate.arn('iam', 'root') } })),
    ...facts,
  });
  return arn;
}

export function addFunction(
  estate: SampleEstate,
  name: string,
  runtime = 'python3.13',
  secrets: SecretSighting[] = [],
): void {
  estate.add('lambda-function', estate.arn('lambda', `function:${name}`), name, {
    function: { runtime, secrets },
    functionPolicy: null,
  });
}

export function addQueue(estate: SampleEstate, name: string): void {
  const url = `https://sqs.${estate.region}.amazonaws.com/${estate.account}/${name}`;
  estate.add('sqs-queue', estate.arn('sqs', name), name, { queue: { url }, queuePolicy: null });
}

export function addTopic(estate: SampleEstate, name: string): void {
  const arn = estate.arn('sns', name);
  const own = {
    Principal: { AWS: '*' },
    Condition: { StringEquals: { 'AWS:SourceOwner': estate.account } },
  };
  estate.add('sns-topic', arn, name, {
    topic: { name },
    topicPolicy: policy(allow('SNS:Publish', arn, own)),
  });
}

export function addSecret(estate: SampleEstate, name: string): void {
  estate.add(
    'secret',
    estate.arn('secretsmanager', `secret:${name}-${estate.hex(name, 6)}`),
    name,
    { secret: { name }, secretPolicy: null },
  );
}

export function addRepository(estate: SampleEstate, name: string): void {
  estate.add('ecr-repository', estate.arn('ecr', `repository/${name}`), name, {
    repository: { name },
    repositoryPolicy: null,
  });
}

export function addCertificate(
  estate: SampleEstate,
  name: string,
  daysLeft: number,
  isIssuedByAmazon = true,
): void {
  const certificateDetails = {
    expiresAt: estate.timeAgo(-daysLeft),
    isInUse: true,
    isIssuedByAmazon,
  };
  estate.add('certificate', estate.arn('acm', `certificate/${estate.uuid(name)}`), name, {
    certificate: { name },
    certificateDetails,
  });
}

export function addLoadBalancer(
  estate: SampleEstate,
  name: string,
  redirectsToHttps: boolean,
): void {
  const path = `app/${name}/${estate.hex(name, 16)}`;
  const listener = (port: number): string =>
    estate.arn('elasticloadbalancing', `listener/${path}/${estate.hex(name + port, 16)}`);
  estate.add('load-balancer', estate.arn('elasticloadbalancing', `loadbalancer/${path}`), name, {
    loadBalancer: { type: 'application', isInternetFacing: true },
    listeners: [
      { arn: listener(80), protocol: 'HTTP', port: 80, redirectsToHttps },
      { arn: listener(443), protocol: 'HTTPS', port: 443, redirectsToHttps: false },
    ],
  });
}

/** A region with every logging and detection service on. */
export function watchedRegion(estate: SampleEstate, trailArn: string): SampleFacts {
  return {
    encryptsByDefault: true,
    hasVolumes: true,
    coveringTrails: [{ arn: trailArn, isLogging: true, logsManagement: true }],
    configRecorders: [{ name: 'default', isRecording: true }],
    detectors: [{ id: estate.hex('detector', 32), isEnabled: true }],
    hasSecurityHub: true,
    analyzers: [{ name: 'external-access', type: 'ACCOUNT', status: 'ACTIVE' }],
  };
}
