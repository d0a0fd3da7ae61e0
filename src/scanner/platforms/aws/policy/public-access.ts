import { sortedSet } from '../../../engine/order.ts';
import { inWords } from '../../../engine/wording.ts';
import { covers } from '../../cloud/wildcards.ts';
import { parseArn } from '../arn.ts';
import { holdsForStrangers, isLimited } from './conditions.ts';
import { type Policy, type Statement, statementName, withoutStatements } from './document.ts';
import { coversAction, coversResource } from './patterns.ts';

/** What a resource policy is attached to. */
export interface Guarded {
  /** The prefix of its actions, such as s3. */
  service: string;
  /** Patterns that together match it and all that it holds. */
  resources: readonly string[];
}

export interface PublicGrant {
  statement: Statement;
  actions: string[];
}

export function namesEveryone(principals: Statement['Principal']): boolean {
  return (
    principals?.AWS?.some(
      (principal) => principal === '*' || parseArn(principal).account === '*',
    ) ?? false
  );
}

function appliesToStrangers({ Principal, NotPrincipal }: Statement): boolean {
  return NotPrincipal ? !namesEveryone(NotPrincipal) : namesEveryone(Principal);
}

function grantedActions(
  statement: Statement,
  service: string,
  wanted?: readonly string[],
): string[] {
  const everything = `${service}:*`;
  const listed = (statement.Action ?? []).map((action) =>
    /^\*(:\*)?$/.test(action) ? everything : action,
  );
  if (wanted) {
    const isWanted = (action: string): boolean =>
      wanted.some((pattern) => covers(pattern.toLowerCase(), action.toLowerCase()));
    return sortedSet([
      ...listed.filter(isWanted),
      ...wanted.filter((action) => coversAction(statement, action)),
    ]);
  }
  if (!statement.NotAction) return listed;
  return coversAction({ ...statement, Action: statement.NotAction }, everything)
    ? []
    : [everything];
}

/** The Allow statements that let in strangers, for any action or only for the `wanted` ones. */
export function publicGrants(
  policy: Policy,
  guarded: Guarded,
  wanted?: readonly string[],
): PublicGrant[] {
  const forStrangers = policy.Statement.filter(appliesToStrangers);
  const denials = forStrangers.filter(
    (statement) => statement.Effect === 'Deny' && holdsForStrangers(statement),
  );
  return forStrangers
    .filter((statement) => statement.Effect === 'Allow' && !isLimited(statement))
    .map((statement) => {
      const resources = (statement.Resource ?? ['*']).flatMap((resource) =>
        guarded.resources.every((own) => covers(resource, own)) ? guarded.resources : [resource],
      );
      const isDenied = (action: string): boolean =>
        resources.every((resource) =>
          denials.some(
            (denial) => coversAction(denial, action) && coversResource(denial, resource),
          ),
        );
      const actions = grantedActions(statement, guarded.service, wanted).filter(
        (action) => !isDenied(action),
      );
      return { statement, actions };
    })
    .filter(({ actions }) => actions.length > 0);
}

export function describeGrants(policy: Policy, grants: readonly PublicGrant[]): string {
  return grants
    .map(({ statement, actions }) => {
      const broadest = actions.filter(
        (action) => !actions.some((other) => other !== action && covers(other, action)),
      );
      const excepted = statement.NotAction ? `, except ${inWords(statement.NotAction)}` : '';
      const loose = statement.Condition ? ' Its conditions do not limit who the caller is.' : '';
      return `${statementName(policy, statement)} lets anyone call ${inWords(broadest)}${excepted}.${loose}`;
    })
    .join(' ');
}

/** The policy with its public statements taken out; null if nothing else is in it. */
export function withoutPublicGrants(
  policy: Policy,
  guarded: Guarded,
  wanted?: readonly string[],
): Policy | null {
  return withoutStatements(
    policy,
    publicGrants(policy, guarded, wanted).map(({ statement }) => statement),
  );
}
