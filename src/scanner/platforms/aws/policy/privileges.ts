import { inWords } from '../../../engine/wording.ts';
import { covers, hasWildcard } from '../../cloud/wildcards.ts';
import { parseArn } from '../arn.ts';
import { conditionsOf, demandsOf } from './conditions.ts';
import { type Policy, type Statement, statementName } from './document.ts';
import { coversAction, coversResource } from './patterns.ts';

/** Each lets its holder rewrite the rights of the named type of IAM resource. */
const POLICY_EDITS = {
  'iam:AddUserToGroup': 'group',
  'iam:AttachGroupPolicy': 'group',
  'iam:AttachRolePolicy': 'role',
  'iam:AttachUserPolicy': 'user',
  'iam:CreatePolicyVersion': 'policy',
  'iam:PutGroupPolicy': 'group',
  'iam:PutRolePolicy': 'role',
  'iam:PutUserPolicy': 'user',
  'iam:SetDefaultPolicyVersion': 'policy',
  'iam:UpdateAssumeRolePolicy': 'role',
};
const IMPERSONATIONS = ['iam:CreateAccessKey', 'iam:CreateLoginProfile', 'iam:UpdateLoginProfile'];
/** Each runs the caller's code as a role that is passed to the service. */
const LAUNCHES = {
  'cloudformation:CreateStack': 'cloudformation',
  'codebuild:CreateProject': 'codebuild',
  'datapipeline:CreatePipeline': 'datapipeline',
  'ec2:RunInstances': 'ec2',
  'ecs:RunTask': 'ecs-tasks',
  'glue:CreateDevEndpoint': 'glue',
  'glue:CreateJob': 'glue',
  'lambda:CreateFunction': 'lambda',
  'sagemaker:CreateNotebookInstance': 'sagemaker',
};
const OWN_USER = /\$\{aws:username\}/i;

function isDeniedOutright(statements: readonly Statement[], action: string): boolean {
  return statements.some(
    (statement) =>
      statement.Effect === 'Deny' &&
      conditionsOf(statement).length === 0 &&
      coversAction(statement, action) &&
      coversResource(statement, '*'),
  );
}

function isOnEverything({ Resource, NotResource }: Statement): boolean {
  return Resource
    ? Resource.some((resource) => /^(arn:)?\*[*:]*$/.test(resource))
    : !NotResource?.includes('*');
}

/** The statements of a policy that make an administrator, given every statement its holder has. */
export function adminStatements(
  policy: Policy,
  held: readonly Statement[] = policy.Statement,
): Statement[] {
  if (isDeniedOutright(held, '*')) return [];
  return policy.Statement.filter(
    (statement) =>
      statement.Effect === 'Allow' &&
      isOnEverything(statement) &&
      (statement.NotAction
        ? Object.keys(POLICY_EDITS).some(
            (action) => coversAction(statement, action) && !isDeniedOutright(held, action),
          )
        : coversAction(statement, '*')),
  );
}

/** Whether a statement could make an administrator, or stop another from making one. */
export function bearsOnAdmin(statement: Statement): boolean {
  return statement.Effect === 'Deny' || adminStatements({ Statement: [statement] }).length > 0;
}

export function describeAdmin(policy: Policy, statement: Statement): string {
  const actions = statement.NotAction
    ? `every action but ${inWords(statement.NotAction)}`
    : 'every action';
  return `${statementName(policy, statement)} allows ${actions} on every resource${statement.NotAction ? ', which leaves IAM open' : ''}.`;
}

/** The part of each resource after `type/`, for the resources that can be of that IAM type. */
function iamNames(statement: Statement, type: string): string[] {
  if (isOnEverything(statement)) return ['*'];
  return (statement.Resource ?? []).flatMap((arn) => {
    const { service, resource } = parseArn(arn);
    if (!covers(service, 'iam')) return [];
    if (resource.startsWith(`${type}/`)) return [resource.slice(type.length + 1)];
    return covers(resource || (arn.endsWith('*') ? '*' : ''), `${type}/*`) ? ['*'] : [];
  });
}

/** The ways in which a policy lets its holder gain rights that it does not itself grant. */
export function escalationPaths({ Statement: statements }: Policy): string[] {
  const allowing = (action: string): Statement[] =>
    isDeniedOutright(statements, action)
      ? []
      : statements.filter(
          (statement) => statement.Effect === 'Allow' && coversAction(statement, action),
        );
  const isBounded = (statement: Statement): boolean =>
    demandsOf(statement).some(
      ({ key, values }) =>
        /^iam:(permissionsboundary|policyarn)$/.test(key) && !values.some(hasWildcard),
    );

  const edits = Object.entries(POLICY_EDITS).flatMap(([action, type]) =>
    allowing(action).some(
      (statement) =>
        !isBounded(statement) &&
        iamNames(statement, type).some((name) => hasWildcard(name) || OWN_USER.test(name)),
    )
      ? [action]
      : [],
  );
  const impersonations = IMPERSONATIONS.filter((action) =>
    allowing(action).some((statement) =>
      iamNames(statement, 'user').some((name) => !OWN_USER.test(name)),
    ),
  );
  const passesAnyRole = allowing('iam:PassRole').filter((statement) =>
    iamNames(statement, 'role').includes('*'),
  );
  const launches = Object.entries(LAUNCHES).flatMap(([action, service]) => {
    const mayPassTo = (statement: Statement): boolean =>
      demandsOf(statement).every(
        ({ key, values }) =>
          key !== 'iam:passedtoservice' ||
          values.some(
            (value) => covers(value, `${service}.amazonaws.com`) || value.startsWith(`${service}.`),
          ),
      );
    return allowing(action).length > 0 && passesAnyRole.some(mayPassTo)
      ? [`iam:PassRole with ${action}`]
      : [];
  });
  return [...edits, ...impersonations, ...launches];
}
