import {
  HOSTILE,
  OWN_ACCOUNT,
  policyOf,
  type RuleCase,
  testRule,
} from '../../../../../tests/support/aws-rules.ts';
import type { AwsFacts } from '../facts.ts';

const open = (Condition?: object) => ({
  Sid: HOSTILE,
  Effect: 'Allow',
  Principal: { AWS: '*' },
  Action: '*',
  Resource: '*',
  Condition,
});
const OWN = {
  Sid: `${HOSTILE}2`,
  Effect: 'Allow',
  Principal: { AWS: OWN_ACCOUNT },
  Action: '*',
  Resource: '*',
};

function policyCases(fact: keyof AwsFacts, withNone: RuleCase[0], Condition: object): RuleCase[] {
  return [
    ['fail', { [fact]: policyOf(OWN, open()) }, 'Statement 2', 'public'],
    ['pass', { [fact]: policyOf(OWN, open(Condition)) }],
    [withNone, { [fact]: null }],
  ];
}

testRule(
  'aws-kms-public',
  policyCases('keyPolicy', 'none', { StringEquals: { 'kms:CallerAccount': OWN_ACCOUNT } }).map(
    ([verdict, facts, ...rest]): RuleCase => [
      verdict,
      { ...facts, keyAliases: ['alias/a'] },
      ...rest,
    ],
  ),
);
testRule(
  'aws-sns-public',
  policyCases('topicPolicy', 'pass', { StringEquals: { 'AWS:SourceOwner': OWN_ACCOUNT } }),
);
testRule(
  'aws-sqs-public',
  policyCases('queuePolicy', 'pass', {
    ArnEquals: { 'aws:SourceArn': `arn:aws:sns:us-east-1:${OWN_ACCOUNT}:orders` },
  }),
);
testRule(
  'aws-ecr-public',
  policyCases('repositoryPolicy', 'pass', {
    StringEquals: { 'aws:PrincipalOrgID': 'o-a1b2c3d4e5' },
  }),
);
testRule(
  'aws-secrets-public',
  policyCases('secretPolicy', 'pass', { StringEquals: { 'aws:SourceVpce': 'vpce-0a1b' } }),
);
testRule('aws-lambda-public', [
  ...policyCases('functionPolicy', 'pass', { StringEquals: { 'aws:SourceAccount': OWN_ACCOUNT } }),
  [
    'fail',
    { functionPolicy: policyOf(open({ StringEquals: { 'lambda:FunctionUrlAuthType': 'NONE' } })) },
  ],
  ['pass', { functionPolicy: policyOf({ ...open(), Principal: { Service: 's3.amazonaws.com' } }) }],
]);
