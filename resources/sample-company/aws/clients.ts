import { Unread } from '../../../src/scanner/engine/read.ts';
import { deniedGap } from '../../../src/scanner/platforms/aws/failures.ts';
import { allow, type SampleEstate } from './estate.ts';
import { addPerson, addPolicy, addProgram } from './identities.ts';
import {
  addBucket,
  addDatabase,
  addGroup,
  addKey,
  addLoadBalancer,
  addLogBucket,
  addNetwork,
  addServer,
  block,
  publicRead,
  tcp,
  watchedRegion,
} from './resources.ts';

type Flaw =
  | 'rootWithoutMfa'
  | 'userWithoutMfa'
  | 'adminPolicy'
  | 'publicBucket'
  | 'openSsh'
  | 'oldKey'
  | 'noPublicBlock'
  | 'noGuardDuty'
  | 'oldServer'
  | 'plainDatabase'
  | 'plainHttp'
  | 'weakPasswords'
  | 'looseNetwork'
  | 'noVersioning'
  | 'unreadableBucket';

export interface ClientStory {
  name: string;
  account: string;
  /** There from the start to the end. */
  has: Flaw[];
  /** By the number of days before the end that each was fixed, or appeared. */
  fixed?: Partial<Record<Flaw, number>>;
  appeared?: Partial<Record<Flaw, number>>;
  /** The role that the scans use was deleted this many days before the end. */
  lostRole?: number;
}

const UNTIDY: Flaw[] = ['weakPasswords', 'looseNetwork', 'noVersioning'];
const NEGLECTED: Flaw[] = [...UNTIDY, 'oldKey', 'noGuardDuty', 'oldServer', 'noPublicBlock'];

export const CLIENT_STORIES: ClientStory[] = [
  {
    name: 'Example Dental',
    account: '000000000101',
    has: [
      ...NEGLECTED,
      'rootWithoutMfa',
      'userWithoutMfa',
      'plainDatabase',
      'plainHttp',
      'adminPolicy',
    ],
    appeared: { openSsh: 12, publicBucket: 0 },
  },
  {
    name: 'Fictional Freight',
    account: '000000000102',
    has: [...NEGLECTED, 'userWithoutMfa', 'openSsh'],
    fixed: { rootWithoutMfa: 17, plainHttp: 6 },
  },
  {
    name: 'Imaginary Insurance',
    account: '000000000103',
    has: ['oldKey', 'noVersioning'],
    appeared: { oldServer: 15, userWithoutMfa: 1 },
  },
  { name: 'Lorem Legal', account: '000000000104', has: [], fixed: { oldKey: 20, looseNetwork: 8 } },
  {
    name: 'Made-up Motors',
    account: '000000000105',
    has: [...UNTIDY, 'userWithoutMfa', 'adminPolicy', 'plainHttp'],
  },
  {
    name: 'Mock Medical',
    account: '000000000106',
    has: ['unreadableBucket', 'oldKey', 'weakPasswords'],
    fixed: { openSsh: 10 },
  },
  {
    name: 'Notional Nurseries',
    account: '000000000107',
    has: ['noGuardDuty', 'plainHttp', 'looseNetwork'],
    lostRole: 2,
  },
  {
    name: 'Placeholder Press',
    account: '000000000108',
    has: UNTIDY,
    fixed: { publicBucket: 22, userWithoutMfa: 13, oldServer: 5 },
  },
  {
    name: 'Pretend Pharmacy',
    account: '000000000109',
    has: [...NEGLECTED, 'plainDatabase'],
    fixed: { userWithoutMfa: 9 },
  },
  { name: 'Specimen Studios', account: '000000000110', has: ['noVersioning'] },
  {
    name: 'Stand-in Schools',
    account: '000000000111',
    has: [...UNTIDY, 'rootWithoutMfa', 'userWithoutMfa', 'oldKey'],
    appeared: { noGuardDuty: 18 },
  },
  { name: 'Unreal Utilities', account: '000000000112', has: [] },
];

export function describeClient(estate: SampleEstate, story: ClientStory): void {
  function has(flaw: Flaw): boolean {
    const [fixed, appeared] = [story.fixed?.[flaw], story.appeared?.[flaw]];
    if (fixed !== undefined) return !estate.since(fixed);
    return appeared === undefined ? story.has.includes(flaw) : estate.since(appeared);
  }
  const prefix = story.name.toLowerCase().replaceAll(' ', '-');

  estate.settings({
    rootUser: { hasMfa: !has('rootWithoutMfa'), hasPassword: true, hasKeys: false },
    rootUse: { passwordUsedOn: estate.dayAgo(300), keyUsedOn: null },
    passwordPolicy: has('weakPasswords')
      ? { MinimumPasswordLength: 8 }
      : { MinimumPasswordLength: 16, PasswordReusePrevention: 24 },
    hasSecurityContact: true,
    accountPublicBlock: block(
      !has('noPublicBlock') && !has('publicBucket') && !has('unreadableBucket'),
    ),
  });
  addPerson(estate, 'it-manager');
  addPerson(estate, 'web-agency', { hasMfa: !has('userWithoutMfa') });
  addProgram(estate, 'backups', [
    { createdAt: estate.timeAgo(has('oldKey') ? 400 : 31), usedOn: estate.today },
  ]);
  addPolicy(estate, 'operators', allow(has('adminPolicy') ? '*' : ['logs:Get*', 's3:List*'], '*'));

  const trailArn = estate.arn('cloudtrail', 'trail/management-events');
  estate.enterRegion('eu-west-1', {
    ...watchedRegion(estate, trailArn),
    ...(has('noGuardDuty') && { detectors: [] }),
  });
  const kmsKey = addKey(estate, 'logs');
  estate.add('trail', trailArn, 'management-events', {
    trail: { homeRegion: estate.region, isMultiRegion: true, isValidated: true, kmsKey },
  });
  addLogBucket(estate);
  addBucket(estate, `${prefix}-documents`, {
    ...(has('publicBucket') && publicRead(`${prefix}-documents`)),
    ...(has('noVersioning') && { bucketVersioning: null }),
    ...(has('unreadableBucket') && {
      bucketPolicy: new Unread(deniedGap('s3:GetBucketPolicy')),
      bucketPublicBlock: block(false),
    }),
  });
  addNetwork(estate, 'office', {
    isLogged: !has('looseNetwork'),
    isHardened: !has('looseNetwork'),
  });
  addGroup(estate, 'website', tcp(443), ...(has('openSsh') ? [tcp(22)] : []));
  addServer(estate, 'website', {
    requiresTokens: !has('oldServer'),
    isEncrypted: !has('oldServer'),
  });
  addDatabase(estate, 'records', { isEncrypted: !has('plainDatabase') });
  addLoadBalancer(estate, 'website', !has('plainHttp'));
}
