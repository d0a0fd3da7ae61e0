import { fail, pass } from '../../../../engine/rule.ts';
import { shell } from '../../../../engine/snippet.ts';
import { inWords } from '../../../../engine/wording.ts';
import { defineRule } from '../../define.ts';
import { type Statement, statementName } from '../../policy/document.ts';
import { unprovenAccounts } from '../../policy/trust.ts';

function withExternalId(statement: Statement): Statement {
  const StringEquals = { ...statement.Condition?.StringEquals, 'sts:ExternalId': ['EXTERNAL-ID'] };
  return { ...statement, Condition: { ...statement.Condition, StringEquals } };
}

export const iamRoleExternalId = defineRule({
  code: 'aws-iam-role-external-id',
  priority: 3,
  title: 'Ask other accounts for an external id or MFA',
  description:
    'Checks that a role which trusts another AWS account also requires an external id or MFA.',
  why: 'Without an external id, another customer of the same vendor can have the vendor use your role for them.',
  steps: [
    'Ask the vendor for the external id that it sends for your company.',
    'In IAM, open the role’s Trust relationships tab and choose Edit trust policy.',
    'Add a StringEquals condition on sts:ExternalId. For people, require aws:MultiFactorAuthPresent instead.',
  ],
  guide:
    'The other side is locked out until it sends the same id. If the account is one of your own, you can accept the finding. In the command, replace EXTERNAL-ID first.',
  link: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/id_roles_common-scenarios_third-party.html',
  benchmarks: [],
  asset: 'iam-role',
  needs: ['trustPolicy'],
  judge: ({ trustPolicy }, { account }) => {
    const found = unprovenAccounts(trustPolicy, account).map(
      ({ statement, accounts }) =>
        `${statementName(trustPolicy, statement)} trusts the account ${inWords(accounts)} with neither an external id nor MFA.`,
    );
    return found.length > 0
      ? fail(found.join(' '))
      : pass('It trusts no other named account without an external id or MFA.');
  },
  fix: ({ name, account, facts: { trustPolicy } }) => {
    if (!trustPolicy) return {};
    const loose = unprovenAccounts(trustPolicy, account).map(({ statement }) => statement);
    const Statement = trustPolicy.Statement.map((statement) =>
      loose.includes(statement) ? withExternalId(statement) : statement,
    );
    return {
      cli: shell`aws iam update-assume-role-policy --role-name ${name} --policy-document ${{ ...trustPolicy, Statement }}`,
    };
  },
});
