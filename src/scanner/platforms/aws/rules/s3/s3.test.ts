import {
  BUCKET_ARN,
  OWN_ACCOUNT,
  policyOf,
  type RuleCase,
  testRule,
  UNREAD,
} from '../../../../../../tests/support/aws-rules.ts';
import { BLOCK_FLAGS, type PublicBlock } from '../../facts.ts';

const flags = (...on: string[]) =>
  Object.fromEntries(BLOCK_FLAGS.map((flag) => [flag, on.includes(flag)])) as PublicBlock;
const OPEN = { bucketPublicBlock: flags(), accountPublicBlock: flags() };
const BOTH = [BUCKET_ARN, `${BUCKET_ARN}/*`];
const anyone = (Action: unknown, rest = {}) => ({
  Effect: 'Allow',
  Principal: '*',
  Action,
  Resource: `${BUCKET_ARN}/*`,
  ...rest,
});
const bucket = (statement: object, blocks = {}) => ({
  bucketPolicy: policyOf(statement),
  ...OPEN,
  ...blocks,
});
const inVpc = (operator: string) =>
  anyone('s3:GetObject', { Condition: { [operator]: { 'aws:SourceVpc': 'vpc-0a1b2c3d' } } });
const acl = (group: 'AllUsers' | 'AuthenticatedUsers', blocks = {}) => ({
  bucketPublicGrants: [{ group, permission: 'READ' }],
  ...OPEN,
  ...blocks,
});
const tls = (changes = {}, value: unknown = 'false') => ({
  bucketPolicy: policyOf({
    Effect: 'Deny',
    Principal: '*',
    Action: 's3:*',
    Resource: BOTH,
    Condition: { Bool: { 'aws:SecureTransport': value } },
    ...changes,
  }),
});
const UNDER_BLOCKS: RuleCase[] = [
  [
    'pass',
    bucket(anyone('s3:PutObject'), { bucketPublicBlock: flags('RestrictPublicBuckets') }),
    'on the bucket',
  ],
  [
    'pass',
    bucket(anyone('s3:PutObject'), { accountPublicBlock: flags('RestrictPublicBuckets') }),
    'on the account',
  ],
  [
    'fail',
    bucket(anyone('s3:PutObject'), {
      bucketPublicBlock: flags('BlockPublicPolicy'),
      accountPublicBlock: flags('BlockPublicPolicy'),
    }),
  ],
  ['unknown', bucket(anyone('s3:PutObject'), { accountPublicBlock: UNREAD })],
  [
    'pass',
    bucket(anyone('s3:PutObject'), {
      bucketPublicBlock: UNREAD,
      accountPublicBlock: flags('RestrictPublicBuckets'),
    }),
  ],
  ['pass', { bucketPolicy: null, bucketPublicBlock: UNREAD, accountPublicBlock: UNREAD }],
];

testRule('aws-s3-public-policy', [
  ['fail', bucket(anyone('s3:Get*')), 'Statement 1 lets anyone call s3:Get*.', 'public'],
  ['fail', bucket(anyone('s3:Put*'))],
  ['pass', bucket(inVpc('StringEquals'))],
  ['fail', bucket(inVpc('StringNotEquals')), 'do not limit'],
  ...UNDER_BLOCKS,
]);
testRule('aws-s3-public-write', [
  ['pass', bucket(anyone('s3:Get*'))],
  ['fail', bucket(anyone('s3:Put*')), 'call s3:Put*.'],
  ['fail', bucket(anyone('*'))],
  ['fail', bucket(anyone('s3:*Object')), 's3:DeleteObject and s3:PutObject'],
  ['fail', bucket(anyone('S3:deleteobjecttagging'))],
  ['fail', bucket(anyone(undefined, { NotAction: 's3:Delete*' }))],
  ['pass', bucket(anyone(undefined, { NotAction: ['s3:Put*', 's3:Delete*'] }))],
  [
    'pass',
    {
      ...OPEN,
      bucketPolicy: policyOf(anyone('s3:*'), anyone(['s3:Put*', 's3:Delete*'], { Effect: 'Deny' })),
    },
  ],
  ...UNDER_BLOCKS,
]);
testRule('aws-s3-public-acl', [
  ['fail', acl('AllUsers'), 'READ to everyone', 'public'],
  ['fail', acl('AuthenticatedUsers', { bucketPublicBlock: flags('BlockPublicAcls') })],
  ['pass', acl('AllUsers', { accountPublicBlock: flags('IgnorePublicAcls') })],
  ['pass', { bucketPublicGrants: [], ...OPEN }],
  ['unknown', acl('AllUsers', { bucketPublicBlock: UNREAD })],
]);
testRule('aws-s3-account-public-block', [
  ['pass', { accountPublicBlock: flags(...BLOCK_FLAGS) }],
  ['fail', { accountPublicBlock: flags(...BLOCK_FLAGS.slice(1)) }, 'BlockPublicAcls'],
]);
testRule('aws-s3-bucket-public-block', [
  ['pass', { bucketPublicBlock: flags(...BLOCK_FLAGS), accountPublicBlock: UNREAD }],
  [
    'pass',
    {
      bucketPublicBlock: flags(...BLOCK_FLAGS.slice(2)),
      accountPublicBlock: flags(...BLOCK_FLAGS.slice(0, 2)),
    },
  ],
  [
    'fail',
    { bucketPublicBlock: flags(...BLOCK_FLAGS.slice(0, 3)), accountPublicBlock: flags() },
    'account: RestrictPublicBuckets.',
  ],
  ['unknown', { bucketPublicBlock: flags(), accountPublicBlock: UNREAD }],
]);
testRule('aws-s3-tls-only', [
  ['pass', tls()],
  ['pass', tls({ Action: '*', Principal: { AWS: ['*'] } }, false)],
  ['pass', tls({ Resource: `${BUCKET_ARN}*` }, ['false'])],
  [
    'pass',
    tls({
      Condition: { Bool: { 'aws:SecureTransport': 'false', 'aws:PrincipalIsAWSService': 'false' } },
    }),
  ],
  ['fail', { bucketPolicy: null }],
  ['fail', tls({ Action: 's3:PutObject' })],
  ['fail', tls({}, 'true')],
  ['fail', tls({ Effect: 'Allow' })],
  ['fail', tls({ Principal: { AWS: OWN_ACCOUNT } })],
  ['fail', tls({ Resource: BUCKET_ARN }), `does not cover ${BUCKET_ARN}/*`],
  [
    'fail',
    tls({
      Condition: {
        Bool: { 'aws:SecureTransport': 'false' },
        StringEquals: { 'aws:SourceVpc': 'vpc-1' },
      },
    }),
  ],
]);
testRule('aws-s3-versioning', [
  ['pass', { bucketVersioning: 'Enabled' }],
  ['fail', { bucketVersioning: 'Suspended' }, 'suspended'],
  ['fail', { bucketVersioning: null }, 'never'],
]);
testRule('aws-s3-access-logging', [
  ['pass', { bucketLogTarget: 'logs', receivesLogs: false }],
  ['fail', { bucketLogTarget: null, receivesLogs: false }],
  ['none', { bucketLogTarget: null, receivesLogs: true }],
  ['unknown', { bucketLogTarget: null, receivesLogs: UNREAD }],
]);
