import { Unread } from '../../../src/scanner/engine/read.ts';
import { deniedGap } from '../../../src/scanner/platforms/aws/failures.ts';
import { allow, SampleEstate } from './estate.ts';
import {
  addGitHubRole,
  addInlinePolicy,
  addPerson,
  addPolicy,
  addProgram,
  addRole,
} from './identities.ts';
import {
  addBucket,
  addCertificate,
  addDatabase,
  addEc2,
  addFunction,
  addGroup,
  addKey,
  addLoadBalancer,
  addLogBucket,
  addNetwork,
  addQueue,
  addRepository,
  addSecret,
  addServer,
  addTable,
  addTopic,
  block,
  publicRead,
  tcp,
  watchedRegion,
} from './resources.ts';

const OFFICE = '203.0.113.0/24';

function describeIdentities(estate: SampleEstate): void {
  const fresh = { createdAt: estate.timeAgo(34), usedOn: estate.today };
  addPerson(estate, 'amara.okafor@sample.example', { isAdmin: true });
  addPerson(estate, 'dev.raman@sample.example', {
    hasMfa: estate.since(22),
    isAdmin: !estate.since(12),
  });
  addPerson(estate, 'felix.baumann@sample.example', { hasMfa: estate.since(21) });
  addPerson(estate, 'ines.novak@sample.example');
  addPerson(estate, 'finance-reports', { hasMfa: false });
  if (!estate.since(17))
    addPerson(estate, 'former-contractor', { hasMfa: false, usedOn: estate.dayAgo(160) });
  addProgram(estate, 'mail-sender', [fresh]);
  addProgram(estate, 'backup-agent', [{ createdAt: estate.timeAgo(412), usedOn: estate.today }]);
  addProgram(
    estate,
    'old-ci-server',
    estate.since(9) ? [] : [{ createdAt: estate.timeAgo(400), usedOn: estate.dayAgo(130) }],
    {
      directPolicies: { inline: [], attached: [estate.arn('iam', 'policy/deploy')] },
    },
  );

  addRole(estate, 'web-server', { Service: 'ec2.amazonaws.com' });
  addRole(estate, 'order-worker', { Service: 'ecs-tasks.amazonaws.com' });
  addRole(estate, 'functions', { Service: 'lambda.amazonaws.com' });
  addRole(estate, 'cluster', { Service: 'eks.amazonaws.com' });
  addRole(
    estate,
    'on-call',
    { AWS: estate.arn('iam', 'root') },
    { Condition: { Bool: { 'aws:MultiFactorAuthPresent': 'true' } } },
  );
  addRole(
    estate,
    'monitoring-vendor',
    { AWS: 'arn:aws:iam::777788889999:root' },
    { Condition: { StringEquals: { 'sts:ExternalId': 'example-7f3a9c1e' } } },
  );
  addRole(estate, 'cost-reports-vendor', { AWS: 'arn:aws:iam::999988887777:root' });
  addGitHubRole(
    estate,
    'github-deploy',
    estate.since(26) ? 'repo:example/shop:ref:refs/heads/main' : null,
  );

  addPolicy(
    estate,
    'deploy',
    allow(['lambda:CreateFunction', 'lambda:UpdateFunctionCode'], '*'),
    allow('iam:PassRole', '*'),
  );
  addPolicy(
    estate,
    'read-reports',
    allow('s3:GetObject', 'arn:aws:s3:::example-finance-reports/*'),
  );
  addPolicy(estate, 'send-mail', allow('ses:SendRawEmail', '*'));
  addInlinePolicy(
    estate,
    'order-worker',
    'orders-queue',
    allow(estate.since(19) ? 'sqs:*' : '*', '*'),
  );
  addInlinePolicy(
    estate,
    'web-server',
    'uploads',
    allow(['s3:GetObject', 's3:PutObject'], 'arn:aws:s3:::example-uploads/*'),
  );
}

function describeStorage(estate: SampleEstate): void {
  addLogBucket(estate);
  addBucket(estate, 'example-build-cache', { bucketVersioning: null });
  addBucket(estate, 'example-customer-exports', {
    ...publicRead('example-customer-exports'),
    bucketVersioning: null,
    bucketLogTarget: null,
  });
  addBucket(
    estate,
    'example-product-photos',
    estate.since(15) ? {} : publicRead('example-product-photos'),
  );
  addBucket(estate, 'example-uploads', { bucketVersioning: estate.since(11) ? 'Enabled' : null });
  addBucket(estate, 'example-finance-reports');
  addBucket(estate, 'example-database-backups');
  addBucket(estate, 'example-terraform-state');
  addBucket(estate, 'example-audit-trail');
  // This bucket's own policy keeps auditors from reading its ACL.
  addBucket(estate, 'example-legal-hold', {
    bucketPublicGrants: estate.since(4) ? new Unread(deniedGap('s3:GetBucketAcl')) : [],
  });
  addTable(estate, 'sessions', estate.since(6));
  addTable(estate, 'shopping-carts');
  estate.add(
    'efs-file-system',
    estate.arn('elasticfilesystem', `file-system/fs-0${estate.hex('media', 16)}`),
    'shared-media',
    { fileSystem: { isEncrypted: true } },
  );
}

function describeServers(estate: SampleEstate): void {
  addNetwork(estate, 'main', { isLogged: estate.since(13) });
  const front = addGroup(estate, 'load-balancer', tcp(80), tcp(443), tcp(443, '::/0'));
  const web = addGroup(estate, 'web-servers', tcp(8080, front));
  addGroup(estate, 'bastion', tcp(22));
  addGroup(estate, 'accounting-desktop', tcp(3389, estate.since(24) ? OFFICE : '0.0.0.0/0'));
  const orders = addGroup(estate, 'orders-database', tcp(5432, web));
  // The newest problem: a few hours ago, someone opened the reporting database to try a dashboard tool.
  const isOpened = estate.since(3 / 24);
  const reporting = addGroup(
    estate,
    'reporting-database',
    tcp(5432, isOpened ? '0.0.0.0/0' : OFFICE),
  );

  for (const label of ['web-1', 'web-2', 'web-3'])
    addServer(estate, label, { requiresTokens: estate.since(18) });
  addServer(estate, 'order-worker');
  addServer(estate, 'bastion', { publicAddresses: ['198.51.100.17'] });
  addServer(estate, 'accounting-desktop', { requiresTokens: false, isEncrypted: false });
  addEc2(estate, 'image', 'web-base', { image: { isPublic: false } });
  addEc2(estate, 'ebs-snapshot', 'web weekly', {
    snapshot: { isEncrypted: true },
    snapshotSharedWith: [],
  });
  addEc2(estate, 'ebs-snapshot', 'accounting before upgrade', {
    snapshot: { isEncrypted: false },
    snapshotSharedWith: estate.since(27) ? [] : ['all'],
  });

  addDatabase(estate, 'orders', {
    securityGroups: [orders],
    hasDeletionProtection: estate.since(4),
  });
  addDatabase(
    estate,
    'reporting',
    { securityGroups: [reporting], isPublic: isOpened, isReplica: true, backupDays: 0 },
    isOpened ? [reporting] : [],
  );
  estate.add('rds-snapshot', estate.arn('rds', 'snapshot:orders-year-end'), 'orders-year-end', {
    dbSnapshot: { isOfCluster: false },
    dbSnapshotSharedWith: [],
  });
  estate.add('redshift-cluster', estate.arn('redshift', 'cluster:analytics'), 'analytics', {
    warehouse: { isPublic: false, port: 5439, securityGroups: [orders] },
    warehouseOpenGroups: [],
  });
  estate.add('eks-cluster', estate.arn('eks', 'cluster/services'), 'services', {
    cluster: { name: 'services' },
    clusterEndpoint: { isPublic: true, ranges: [estate.since(8) ? OFFICE : '0.0.0.0/0'] },
  });
  addLoadBalancer(estate, 'shop', true);
}

function describeServices(estate: SampleEstate): void {
  addFunction(estate, 'resize-images', 'nodejs24.x');
  addFunction(estate, 'send-receipts');
  addFunction(estate, 'nightly-export', 'python3.8');
  addFunction(
    estate,
    'sync-crm',
    'python3.13',
    estate.since(2) ? [] : [{ place: 'CRM_PASSWORD', kind: 'password' }],
  );
  for (const name of ['orders', 'orders-failed', 'receipts']) addQueue(estate, name);
  for (const name of ['alarms', 'order-events']) addTopic(estate, name);
  for (const name of ['orders/database', 'payments/api-key']) addSecret(estate, name);
  for (const name of ['shop/web', 'shop/worker']) addRepository(estate, name);
  addKey(estate, 'databases', { keyRotates: estate.since(17) && !estate.since(3) });
  addCertificate(estate, 'shop.example.com', 240);
  addCertificate(estate, 'partners.example.com', 19, false);
}

export function describeProduction(estate: SampleEstate): void {
  estate.settings({
    rootUser: { hasMfa: true, hasPassword: true, hasKeys: !estate.since(28) },
    rootUse: { passwordUsedOn: estate.dayAgo(140), keyUsedOn: null },
    passwordPolicy: {
      MinimumPasswordLength: estate.since(20) ? 14 : 8,
      PasswordReusePrevention: 24,
      AllowUsersToChangePassword: true,
    },
    hasSecurityContact: true,
    accountPublicBlock: block(false),
  });
  describeIdentities(estate);

  const trailArn = estate.arn('cloudtrail', 'trail/management-events');
  estate.enterRegion('us-east-1', watchedRegion(estate, trailArn));
  const trail = {
    homeRegion: 'us-east-1',
    isMultiRegion: true,
    isValidated: true,
    kmsKey: addKey(estate, 'trail'),
  };
  estate.add('trail', trailArn, 'management-events', { trail });
  describeStorage(estate);
  describeServers(estate);
  describeServices(estate);

  estate.enterRegion('eu-west-1', {
    ...watchedRegion(estate, trailArn),
    hasSecurityHub: false,
    ...(!estate.since(10) && { detectors: [] }),
  });
  addNetwork(estate, 'europe');
  addLogBucket(estate);
  addBucket(estate, 'example-uploads-europe');
  addGroup(estate, 'web-servers', tcp(443));
  addServer(estate, 'web-europe-1');
  addDatabase(estate, 'orders-europe', {});
  addKey(estate, 'databases');
}
