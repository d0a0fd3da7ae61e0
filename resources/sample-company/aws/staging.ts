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
  addFunction,
  addGroup,
  addKey,
  addLoadBalancer,
  addLogBucket,
  addNetwork,
  addQueue,
  addSecret,
  addServer,
  addTable,
  addTopic,
  block,
  publicRead,
  tcp,
  watchedRegion,
} from './resources.ts';

export function describeStaging(estate: SampleEstate): void {
  estate.settings({
    rootUser: { hasMfa: estate.since(25), hasPassword: true, hasKeys: false },
    rootUse: { passwordUsedOn: estate.dayAgo(estate.since(25) ? 25 : 300), keyUsedOn: null },
    passwordPolicy: { MinimumPasswordLength: 14, AllowUsersToChangePassword: true },
    hasSecurityContact: false,
    accountPublicBlock: block(estate.since(14)),
  });
  addPerson(estate, 'amara.okafor@sample.example');
  addPerson(estate, 'dev.raman@sample.example', { hasMfa: estate.since(22) });
  addPerson(estate, 'test-engineer');
  addProgram(estate, 'load-tests', [
    { createdAt: estate.timeAgo(200), usedOn: estate.dayAgo(95) },
    { createdAt: estate.timeAgo(40), usedOn: estate.today },
  ]);
  addRole(estate, 'web-server', { Service: 'ec2.amazonaws.com' });
  addRole(estate, 'functions', { Service: 'lambda.amazonaws.com' });
  addGitHubRole(estate, 'github-deploy', 'repo:example/shop:*');
  addPolicy(
    estate,
    'developers',
    allow(estate.since(7) ? ['ec2:*', 'logs:*', 'rds:*', 's3:*'] : '*', '*'),
  );
  addInlinePolicy(estate, 'functions', 'logs', allow('logs:PutLogEvents', '*'));

  const trailArn = estate.arn('cloudtrail', 'trail/management-events');
  estate.enterRegion('us-east-1', {
    ...watchedRegion(estate, trailArn),
    configRecorders: [],
    encryptsByDefault: estate.since(16),
  });
  estate.add('trail', trailArn, 'management-events', {
    trail: { homeRegion: 'us-east-1', isMultiRegion: true, isValidated: true, kmsKey: null },
  });
  addLogBucket(estate);
  addBucket(estate, 'example-staging-uploads', { bucketVersioning: null, bucketPolicy: null });
  addBucket(estate, 'example-staging-previews', publicRead('example-staging-previews'));
  addBucket(estate, 'example-staging-builds', { bucketVersioning: null });
  addNetwork(estate, 'staging', { isLogged: false, isHardened: false });
  const web = addGroup(estate, 'web-servers', tcp(80), tcp(443));
  addGroup(estate, 'launch-wizard-1', tcp(22));
  const database = addGroup(estate, 'database', tcp(5432, web));
  addServer(estate, 'web-1');
  addServer(estate, 'load-generator', {
    requiresTokens: false,
    isEncrypted: false,
    publicAddresses: ['198.51.100.84'],
    userDataSecrets: estate.since(23) ? [] : [{ place: 'line 7', kind: 'access key' }],
  });
  addDatabase(estate, 'orders-staging', {
    securityGroups: [database],
    backupDays: 1,
    hasDeletionProtection: false,
  });
  addLoadBalancer(estate, 'shop-staging', false);
  addCertificate(estate, 'staging.example.com', 300);
  addTable(estate, 'sessions');
  addFunction(estate, 'resize-images', 'nodejs24.x');
  addFunction(estate, 'send-receipts');
  addQueue(estate, 'orders');
  addTopic(estate, 'alarms');
  addSecret(estate, 'orders/database');
  addKey(estate, 'databases');
}
