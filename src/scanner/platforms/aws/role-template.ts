import { CONFIG_RESULT_CALLS, permissionOf } from './calls.ts';

export const CONSOLE_URL = 'https://console.aws.amazon.com/cloudformation/home#/stacks/create';

/** A CloudFormation template for a role that only this principal can assume. */
export function roleTemplate(principalArn: string, externalId: string): string {
  const trust = {
    Effect: 'Allow',
    Principal: { AWS: principalArn },
    Action: 'sts:AssumeRole',
    Condition: { StringEquals: { 'sts:ExternalId': externalId } },
  };
  const configResults = {
    Effect: 'Allow',
    Action: CONFIG_RESULT_CALLS.map(permissionOf),
    Resource: '*',
  };
  const template = {
    AWSTemplateFormatVersion: '2010-09-09',
    Description:
      'A read-only role with which Parapet checks the security settings of this account.',
    Resources: {
      ParapetRole: {
        Type: 'AWS::IAM::Role',
        Properties: {
          Description: 'Lets Parapet read security settings. It can change nothing.',
          AssumeRolePolicyDocument: { Version: '2012-10-17', Statement: [trust] },
          ManagedPolicyArns: [{ 'Fn::Sub': 'arn:${AWS::Partition}:iam::aws:policy/SecurityAudit' }],
          Policies: [
            {
              PolicyName: 'ReadConfigResults',
              PolicyDocument: { Version: '2012-10-17', Statement: [configResults] },
            },
          ],
        },
      },
    },
    Outputs: {
      RoleArn: {
        Description: 'Paste this into Parapet.',
        Value: { 'Fn::GetAtt': ['ParapetRole', 'Arn'] },
      },
    },
  };
  return `${JSON.stringify(template, null, 2)}\n`;
}
