import {
  daysAgo,
  HOSTILE,
  OWN_ACCOUNT,
  policyOf,
  testRule,
} from '../../../../../../tests/support/aws-rules.ts';
import type { UserCredentials } from '../../facts.ts';

const root = (changes = {}) => ({
  rootUser: { hasMfa: true, hasPassword: true, hasKeys: false, ...changes },
});
const user = (changes: Partial<UserCredentials> = {}) => ({
  credentials: { password: null, hasMfa: false, keys: [], ...changes },
});
const day = (days: number | null) => (days === null ? null : daysAgo(days).slice(0, 10));
const key = (age: number, used: number | null = 0) => ({
  createdAt: daysAgo(age),
  usedOn: day(used),
});
const password = (age: number, used: number | null) => ({ setAt: daysAgo(age), usedOn: day(used) });
const allow = (Action: unknown, Resource: unknown = '*', rest = {}) => ({
  Effect: 'Allow',
  Action,
  Resource,
  ...rest,
});
const deny = (Action: unknown, rest = {}) => ({ Effect: 'Deny', Action, Resource: '*', ...rest });
const managed = (...statements: object[]) => ({ customerPolicy: policyOf(...statements) });
const held = (name: string, group: string | null, statement: object) => ({
  name,
  arn: null,
  group,
  statements: policyOf(statement).Statement,
});
const trusting = (Principal: unknown, Condition?: object, Action = 'sts:AssumeRole') => ({
  Effect: 'Allow',
  Principal,
  Action,
  Condition,
});
const trust = (...statements: object[]) => ({ trustPolicy: policyOf(...statements) });
const PARTNER = { AWS: 'arn:aws:iam::210987654321:root' };
const GITHUB = 'token.actions.githubusercontent.com';
const github = (Condition?: object) =>
  trust(
    trusting(
      { Federated: `arn:aws:iam::${OWN_ACCOUNT}:oidc-provider/${GITHUB}` },
      Condition,
      'sts:AssumeRoleWithWebIdentity',
    ),
  );

testRule('aws-iam-root-mfa', [
  ['pass', root()],
  ['fail', root({ hasMfa: false }), 'no MFA', 'privileged'],
  ['none', root({ hasMfa: false, hasPassword: false })],
]);
testRule('aws-iam-root-access-key', [
  ['pass', root()],
  ['fail', root({ hasKeys: true })],
]);
testRule('aws-iam-root-used', [
  ['pass', { rootUse: { passwordUsedOn: null, keyUsedOn: day(31) } }],
  [
    'fail',
    { rootUse: { passwordUsedOn: day(30), keyUsedOn: null } },
    'password was used on 2026-05-16',
  ],
  ['fail', { rootUse: { passwordUsedOn: day(200), keyUsedOn: day(1) } }, 'access key'],
]);
testRule('aws-iam-user-mfa', [
  ['pass', user()],
  ['pass', user({ password: password(1, 1), hasMfa: true })],
  ['fail', user({ password: password(1, 1) })],
]);
testRule('aws-iam-key-rotation', [
  ['pass', user()],
  ['pass', user({ keys: [key(90)] })],
  ['fail', user({ keys: [key(1), key(90.01)] }), '2026-03-17'],
]);
testRule('aws-iam-key-unused', [
  ['pass', user({ keys: [key(400, 44), key(44, null)] })],
  ['fail', user({ keys: [key(400, 45)] }), 'last used on 2026-05-01'],
  ['fail', user({ keys: [key(46, null)] }), 'never been used'],
]);
testRule('aws-iam-password-unused', [
  ['pass', user()],
  ['pass', user({ password: password(400, 3) })],
  ['pass', user({ password: password(44, null) })],
  ['fail', user({ password: password(400, 46) }), 'last used'],
  ['fail', user({ password: password(46, null) }), 'never'],
]);
testRule('aws-iam-two-keys', [
  ['pass', user({ keys: [key(1)] })],
  ['fail', user({ keys: [key(2), key(1)] }), '2 active keys'],
]);
testRule('aws-iam-password-length', [
  ['pass', { passwordPolicy: { MinimumPasswordLength: 14 } }],
  ['fail', { passwordPolicy: { MinimumPasswordLength: 13 } }, '13'],
  ['fail', { passwordPolicy: null }],
]);
testRule('aws-iam-password-reuse', [
  ['pass', { passwordPolicy: { PasswordReusePrevention: 24 } }],
  ['fail', { passwordPolicy: { PasswordReusePrevention: 23 } }],
  ['fail', { passwordPolicy: {} }],
  ['fail', { passwordPolicy: null }],
]);
testRule('aws-iam-admin-policy', [
  ['fail', managed(allow('s3:*'), allow('*')), 'Statement 2 allows every action', 'privileged'],
  ['fail', managed(allow(['*:*'], ['arn:aws:s3:::a', '*']))],
  [
    'fail',
    managed({ Effect: 'Allow', NotAction: ['s3:*', 'iam:DeleteUser'], Resource: '*' }),
    'leaves IAM open',
  ],
  [
    'fail',
    managed(
      allow('*'),
      deny('*', { Condition: { Bool: { 'aws:MultiFactorAuthPresent': false } } }),
    ),
  ],
  ['pass', managed({ Effect: 'Allow', NotAction: ['IAM:*', 'organizations:*'], Resource: '*' })],
  ['pass', managed(allow('*', 'arn:aws:s3:::a/*'))],
  ['pass', managed(allow('s3:*'))],
  ['pass', managed(deny('*'))],
  ['pass', managed(allow('*'), deny('*'))],
]);
testRule('aws-iam-inline-admin', [
  [
    'fail',
    {
      inlinePolicy: {
        ownerType: 'role',
        owner: HOSTILE,
        name: HOSTILE,
        document: policyOf(allow('*')),
      },
    },
    'of the role',
  ],
  [
    'pass',
    {
      inlinePolicy: {
        ownerType: 'group',
        owner: 'staff',
        name: 'read',
        document: policyOf(allow('s3:Get*')),
      },
    },
  ],
]);
testRule('aws-iam-user-admin', [
  [
    'fail',
    { heldPolicies: [held('all', 'admins', allow('*'))] },
    'inline policy all of the group admins',
    'privileged',
  ],
  ['pass', { heldPolicies: [] }],
  [
    'pass',
    { heldPolicies: [held('all', 'admins', allow('*')), held('suspended', null, deny('*'))] },
  ],
]);
testRule('aws-iam-privilege-escalation', [
  ['fail', managed(allow('iam:Attach*')), 'iam:AttachUserPolicy', 'privileged'],
  ['fail', managed(allow('iam:PutUserPolicy', 'arn:aws:iam::*:user/${aws:username}'))],
  ['fail', managed(allow('iam:createaccesskey', 'arn:aws:iam::111122223333:user/*'))],
  ['fail', managed(allow('iam:CreatePolicyVersion', 'arn:aws:iam::111122223333:*'))],
  [
    'fail',
    managed(allow('iam:PassRole'), allow('ec2:RunInstances')),
    'iam:PassRole with ec2:RunInstances',
  ],
  ['pass', managed(allow('iam:CreateAccessKey', 'arn:aws:iam::*:user/${aws:username}'))],
  [
    'pass',
    managed(allow('iam:PassRole', 'arn:aws:iam::111122223333:role/app'), allow('ec2:RunInstances')),
  ],
  [
    'pass',
    managed(
      allow('iam:PassRole', '*', {
        Condition: { StringEquals: { 'iam:PassedToService': 'rds.amazonaws.com' } },
      }),
      allow('ec2:RunInstances'),
    ),
  ],
  ['pass', managed(allow('iam:PassRole'))],
  ['pass', managed(allow('*', 'arn:aws:s3:::a/*'))],
  ['pass', managed(allow('iam:*'), deny('iam:*'))],
  ['none', managed(allow('*'))],
]);
testRule('aws-iam-user-direct-policy', [
  ['pass', { directPolicies: { inline: [], attached: [] } }],
  [
    'fail',
    { directPolicies: { inline: [HOSTILE], attached: ['arn:aws:iam::aws:policy/job/Billing'] } },
    'attached policy Billing',
  ],
]);
const COGNITO = 'cognito-identity.amazonaws.com';
const cognito = (condition?: object) =>
  trust(trusting({ Federated: COGNITO }, condition, 'sts:AssumeRoleWithWebIdentity'));

testRule('aws-iam-role-trust-public', [
  ['fail', trust(trusting({ AWS: '*' })), 'lets anyone call sts:AssumeRole', 'public'],
  ['fail', trust(trusting('*', { StringEquals: { 'sts:ExternalId': 'x1' } }))],
  ['fail', cognito(), 'no aud or sub condition', 'public'],
  ['fail', cognito({ 'ForAnyValue:StringLike': { [`${COGNITO}:amr`]: 'authenticated' } })],
  ['fail', cognito({ StringLike: { [`${COGNITO}:aud`]: 'eu-west-1:*' } })],
  [
    'pass',
    cognito({
      StringEquals: { [`${COGNITO}:aud`]: 'eu-west-1:12345678-abcd-abcd-abcd-123456790ab' },
    }),
  ],
  ['fail', github(), GITHUB],
  ['fail', github({ StringEquals: { [`${GITHUB}:aud`]: 'sts.amazonaws.com' } })],
  ['fail', github({ StringLike: { [`${GITHUB}:sub`]: 'repo:*' } })],
  ['fail', github({ StringLike: { [`${GITHUB}:sub`]: 'repo:acme*' } })],
  ['fail', github({ StringNotEquals: { [`${GITHUB}:sub`]: 'repo:acme/shop:pull_request' } })],
  ['pass', github({ StringLike: { [`${GITHUB}:sub`]: 'repo:acme/*' } })],
  ['pass', github({ 'ForAllValues:StringLike': { [`${GITHUB}:sub`]: 'repo:acme/shop:*' } })],
  [
    'pass',
    trust(trusting({ AWS: '*' }, { StringEquals: { 'aws:PrincipalOrgID': 'o-a1b2c3d4e5' } })),
  ],
  ['pass', trust(trusting({ Service: 'ec2.amazonaws.com' }))],
  ['pass', trust(trusting('*', undefined, 'sts:TagSession'))],
]);
testRule('aws-iam-role-external-id', [
  ['fail', trust(trusting(PARTNER)), '210987654321'],
  ['fail', trust(trusting({ AWS: [OWN_ACCOUNT, '210987654321'] }))],
  ['fail', trust(trusting(PARTNER, { StringLike: { 'sts:ExternalId': '*' } }))],
  ['fail', trust(trusting(PARTNER, { StringEqualsIfExists: { 'sts:ExternalId': 'x1' } }))],
  ['fail', trust(trusting(PARTNER, { BoolIfExists: { 'aws:MultiFactorAuthPresent': 'true' } }))],
  ['pass', trust(trusting(PARTNER, { StringEquals: { 'sts:externalid': 'x1' } }))],
  ['pass', trust(trusting(PARTNER, { Bool: { 'aws:MultiFactorAuthPresent': true } }))],
  ['pass', trust(trusting(PARTNER, { NumericLessThan: { 'aws:MultiFactorAuthAge': 3600 } }))],
  [
    'pass',
    trust(trusting(PARTNER), {
      ...trusting('*', { StringNotEquals: { 'sts:ExternalId': 'x1' } }),
      Effect: 'Deny',
    }),
  ],
  ['pass', trust(trusting({ AWS: `arn:aws:iam::${OWN_ACCOUNT}:root` }))],
  ['pass', trust(trusting({ AWS: '*' }))],
]);
testRule('aws-account-security-contact', [
  ['pass', { hasSecurityContact: true }],
  ['fail', { hasSecurityContact: false }],
]);
