import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BUCKET_ARN, OWN_ACCOUNT, policyOf } from '../../../../../tests/support/aws-rules.ts';
import { covers, mayOverlap } from '../../cloud/wildcards.ts';
import { parsePolicy } from './document.ts';
import { publicGrants, withoutPublicGrants } from './public-access.ts';

const BUCKET = { service: 's3', resources: [BUCKET_ARN, `${BUCKET_ARN}/*`] };
const SEEDED = { seed: 20260615, numRuns: 400 };
const anyone = (rest = {}) => ({
  Effect: 'Allow',
  Principal: '*',
  Action: 's3:GetObject',
  Resource: `${BUCKET_ARN}/*`,
  ...rest,
});
const refusal = (rest = {}) => anyone({ Effect: 'Deny', Action: 's3:*', ...rest });
const isPublic = (...statements: object[]) =>
  publicGrants(policyOf(...statements), BUCKET).length > 0;
const when = (operator: string, key: string, value: unknown) => ({
  Condition: { [operator]: { [key]: value } },
});

test.each([
  ['StringEquals', 'aws:PrincipalAccount', [OWN_ACCOUNT, '210987654321']],
  ['StringEquals', 'AWS:PRINCIPALORGID', '${aws:ResourceOrgID}'],
  ['ForAnyValue:StringLike', 'aws:PrincipalOrgPaths', 'o-a1b2c3d4e5/*'],
  ['ArnLike', 'aws:PrincipalArn', `arn:aws:iam::${OWN_ACCOUNT}:role/*`],
  ['ArnLike', 'aws:SourceArn', 'arn:aws:s3:::uploads'],
  ['ArnLike', 'aws:SourceArn', 'arn:aws:s3:*:*:uploads'],
  ['StringLike', 'aws:userid', 'AROAEXAMPLE:*'],
  ['IpAddress', 'aws:SourceIp', ['203.0.113.0/24', '192.0.2.1', '2001:db8::/32']],
])('%s on %s %j limits', (operator, key, value) => {
  expect(isPublic(anyone(when(operator, key, value)))).toBe(false);
});

test.each([
  ['StringNotEquals', 'aws:SourceVpc', 'vpc-1'],
  ['StringEqualsIfExists', 'aws:SourceVpc', 'vpc-1'],
  ['ForAllValues:StringEquals', 'aws:PrincipalOrgPaths', 'o-a1b2c3d4e5/'],
  ['StringLike', 'aws:PrincipalAccount', [OWN_ACCOUNT, '*']],
  ['StringLike', 'aws:SourceVpc', 'vpc-*'],
  ['StringEquals', 'aws:PrincipalAccount', '${aws:PrincipalAccount}'],
  ['StringEquals', 'aws:PrincipalAccount', 'anonymous'],
  ['StringEquals', 'aws:ResourceAccount', OWN_ACCOUNT],
  ['ArnLike', 'aws:PrincipalArn', 'arn:aws:iam::*:role/admin'],
  ['ArnLike', 'aws:SourceArn', 'arn:aws:s3:::uploads-*'],
  ['ArnLike', 'aws:SourceArn', 'arn:aws:s3:*:*:*'],
  ['ArnLike', 'aws:SourceArn', 'arn:aws:s3:*:*:accesspoint/uploads'],
  ['ArnLike', 'aws:SourceArn', 'arn:aws:sns:*:*:uploads'],
  ['ArnLike', 'aws:SourceArn', 'arn:aws:sns:*'],
  ['IpAddress', 'aws:SourceIp', ['0.0.0.0/1', '128.0.0.0/1']],
  ['IpAddress', 'aws:SourceIp', ['192.0.2.1', '::/0']],
  ['NotIpAddress', 'aws:SourceIp', '192.0.2.0/24'],
  ['StringLike', 'aws:Referer', 'https://example.com/'],
  ['Bool', 'aws:SecureTransport', true],
  ['Null', 'aws:SourceVpc', false],
])('%s on %s %j does not limit', (operator, key, value) => {
  expect(isPublic(anyone(when(operator, key, value)))).toBe(true);
});

test.each([
  [false, refusal()],
  [false, refusal(when('StringNotEquals', 'aws:PrincipalOrgID', 'o-a1b2c3d4e5'))],
  [
    false,
    refusal({
      Condition: {
        NotIpAddress: { 'aws:SourceIp': '192.0.2.0/24' },
        StringNotEqualsIfExists: { 'aws:SourceVpce': 'vpce-1' },
      },
    }),
  ],
  [false, refusal({ Principal: undefined, NotPrincipal: { AWS: OWN_ACCOUNT } })],
  [false, refusal({ Action: undefined, NotAction: 's3:List*' })],
  [true, refusal(when('Bool', 'aws:SecureTransport', 'false'))],
  [true, refusal(when('ForAnyValue:StringNotEquals', 'aws:PrincipalOrgPaths', 'o-a1b2c3d4e5/'))],
  [true, refusal(when('StringNotLike', 'aws:Referer', 'https://example.com/'))],
  [true, refusal({ Resource: `${BUCKET_ARN}/private/*` })],
  [true, refusal({ Action: 's3:PutObject' })],
  [true, refusal({ Principal: { AWS: OWN_ACCOUNT } })],
])('public is %s beside %j', (expected, denial) => {
  expect(isPublic(anyone(), denial)).toBe(expected);
});

test('an Allow with NotPrincipal is public', () => {
  expect(isPublic(anyone({ Principal: undefined, NotPrincipal: { AWS: OWN_ACCOUNT } }))).toBe(true);
});

test.each([
  '',
  '{',
  '%7B%',
  '[]',
  '{}',
  '{"Version":"2012-10-17","statement":[]}',
  '{"Statement":[{"Effect":"Maybe","Action":"*"}]}',
  '{"Statement":{"Effect":"Allow","Principal":"*"}}',
])('the document %j is refused', (document) =>
  expect(() => parsePolicy(document)).toThrow(/the policy is/),
);

test('a policy that has lost its last statement grants nothing', () => {
  const emptied = {
    Version: '2012-10-17',
    Id: `arn:aws:sqs:eu-west-1:${OWN_ACCOUNT}:jobs/SQSDefaultPolicy`,
  };
  expect(parsePolicy(JSON.stringify(emptied))).toEqual({ ...emptied, Statement: [] });
});

test('a document is decoded only if it is encoded', () => {
  const text = JSON.stringify({ Statement: anyone({ Resource: 'a%20b' }) });
  expect(parsePolicy(text).Statement[0]?.Resource).toEqual(['a%20b']);
  expect(parsePolicy(encodeURIComponent(text))).toEqual(parsePolicy(text));
});

describe('properties', () => {
  const matches = (pattern: string, text: string) =>
    new RegExp(`^${pattern.replaceAll('*', '.*').replaceAll('?', '.')}$`).test(text);
  const word = (...letters: string[]) =>
    fc.string({ unit: fc.constantFrom(...letters), maxLength: 4 });
  const some = (...values: string[]) =>
    fc.uniqueArray(fc.constantFrom(...values), { minLength: 1, maxLength: 2 });
  const ACTIONS = ['s3:GetObject', 's3:PutObject', 's3:ListBucket'];
  const RESOURCES = [BUCKET_ARN, `${BUCKET_ARN}/a/1`, `${BUCKET_ARN}/b`];
  const statement = fc.record({
    Effect: fc.constantFrom('Allow', 'Deny'),
    Principal: fc.constantFrom<unknown>(
      '*',
      { AWS: '*' },
      { AWS: ['*', OWN_ACCOUNT] },
      { AWS: OWN_ACCOUNT },
    ),
    actionField: fc.constantFrom('Action', 'Action', 'NotAction'),
    actions: some(...ACTIONS, '*', 's3:*', 's3:Get*', 's3:*Object'),
    Resource: some('*', BUCKET_ARN, `${BUCKET_ARN}/*`, `${BUCKET_ARN}/a/*`),
    operator: fc.constantFrom(
      null,
      'StringEquals',
      'StringNotEquals',
      'StringEqualsIfExists',
      'ForAllValues:StringEquals',
      'ForAnyValue:StringNotEquals',
    ),
  });
  type Model = typeof statement extends fc.Arbitrary<infer Value> ? Value : never;
  const written = ({ actionField, actions, operator, ...rest }: Model) => ({
    ...rest,
    [actionField]: actions,
    ...(operator && when(operator, 'aws:SourceVpc', 'vpc-own')),
  });
  const statements = fc.array(statement, { minLength: 1, maxLength: 4 });

  /** IAM's evaluation, for a stranger who calls from their own VPC or from none. */
  function strangerMay(models: Model[], action: string, resource: string, hasVpc: boolean) {
    const holds = {
      StringEquals: false,
      StringNotEquals: true,
      StringEqualsIfExists: !hasVpc,
      'ForAllValues:StringEquals': !hasVpc,
      'ForAnyValue:StringNotEquals': hasVpc,
    };
    const effects = models
      .filter(
        (model) =>
          JSON.stringify(model.Principal).includes('*') &&
          (!model.operator || holds[model.operator]),
      )
      .filter(
        (model) =>
          model.actions.some((pattern) => matches(pattern, action)) ===
          (model.actionField === 'Action'),
      )
      .filter((model) => model.Resource.some((pattern) => matches(pattern, resource)))
      .map(({ Effect }) => Effect);
    return effects.includes('Allow') && !effects.includes('Deny');
  }

  test('a policy that lets a stranger do anything is never passed', async () => {
    let open = 0;
    await fc.assert(
      fc.property(statements, (models) => {
        const canGetIn = ACTIONS.some((action) =>
          RESOURCES.some((resource) =>
            [true, false].some((hasVpc) => strangerMay(models, action, resource, hasVpc)),
          ),
        );
        open += Number(canGetIn);
        return !canGetIn || isPublic(...models.map(written));
      }),
      { ...SEEDED, numRuns: 2000 },
    );
    expect(open).toBeGreaterThan(300);
  });

  test('order and the case of actions change nothing', async () => {
    await fc.assert(
      fc.property(statements, (models) => {
        const changed = models.toReversed().map((model) => ({
          ...model,
          actions: model.actions.toReversed().map((action) => action.toUpperCase()),
        }));
        expect(isPublic(...changed.map(written))).toBe(isPublic(...models.map(written)));
      }),
      SEEDED,
    );
  });

  test('the suggested fix is a policy that parses to itself and is not public', async () => {
    await fc.assert(
      fc.property(statements, (models) => {
        const fixed = withoutPublicGrants(policyOf(...models.map(written)), BUCKET);
        if (!fixed) return;
        expect(parsePolicy(JSON.stringify(fixed))).toEqual(fixed);
        expect(publicGrants(fixed, BUCKET)).toEqual([]);
      }),
      SEEDED,
    );
  });

  test('patterns agree with regular expressions', async () => {
    const pattern = word('a', 'b', '*', '?');
    await fc.assert(
      fc.property(pattern, pattern, word('a', 'b'), (first, second, text) => {
        expect(covers(first, text)).toBe(matches(first, text));
        if (covers(first, second) && matches(second, text)) expect(matches(first, text)).toBe(true);
        if (matches(first, text) && matches(second, text))
          expect(mayOverlap(first, second)).toBe(true);
      }),
      { ...SEEDED, numRuns: 4000 },
    );
  });
});
