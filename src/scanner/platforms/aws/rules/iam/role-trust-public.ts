import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { defineRule } from '../../define.ts';
import { statementName, withoutStatements } from '../../policy/document.ts';
import { describeGrants } from '../../policy/public-access.ts';
import { openIssuers, publicTrust } from '../../policy/trust.ts';

export const iamRoleTrustPublic = defineRule({
  code: 'aws-iam-role-trust-public',
  priority: 1,
  title: 'Stop strangers from assuming roles',
  description:
    'Checks that no role trusts every AWS principal, or a shared token issuer such as GitHub Actions or Cognito without naming whose tokens count.',
  why: 'Anyone with an AWS or GitHub account who learns the role’s name gets all of its rights.',
  steps: [
    'In IAM, open the role’s Trust relationships tab and choose Edit trust policy.',
    'Replace the * principal with the accounts or roles that need it, or add an aws:PrincipalOrgID condition.',
    'For GitHub Actions, add a condition on token.actions.githubusercontent.com:sub, such as repo:your-org/your-repo:*. For Cognito, set cognito-identity.amazonaws.com:aud to your identity pool’s id.',
    'Look in CloudTrail for AssumeRole events from accounts that you do not know.',
  ],
  guide:
    'Sessions that were already started last until they expire; use Revoke sessions on the role to end them. The command drops the open statements, and with them any rightful callers that they let in.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_roles_update-role-trust-policy.html',
  benchmarks: [],
  asset: 'iam-role',
  needs: ['trustPolicy'],
  judge: ({ trustPolicy }) => {
    const evidence = [
      describeGrants(trustPolicy, publicTrust(trustPolicy)),
      ...openIssuers(trustPolicy).map(
        ({ statement, issuer, claims }) =>
          `${statementName(trustPolicy, statement)} trusts ${issuer} with no ${claims.join(' or ')} condition that names an owner.`,
      ),
    ]
      .join(' ')
      .trim();
    return evidence ? fail(evidence, 'public') : pass('The trust policy is not open to everyone.');
  },
  fix: ({ name, facts: { trustPolicy } }) => {
    if (!trustPolicy) return {};
    const open = [...publicTrust(trustPolicy), ...openIssuers(trustPolicy)].map(
      ({ statement }) => statement,
    );
    // A trust policy cannot be empty.
    const closed = withoutStatements(trustPolicy, open) ?? {
      Version: '2012-10-17',
      Statement: [{ Effect: 'Deny', Principal: { AWS: '*' }, Action: 'sts:AssumeRole' }],
    };
    return {
      cli: shell`aws iam update-assume-role-policy --role-name ${name} --policy-document ${closed}`,
    };
  },
});
