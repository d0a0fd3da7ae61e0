import { sortedSet } from '../../../engine/order.ts';
import { hasWildcard } from '../../cloud/wildcards.ts';
import { idOf, parseArn } from '../arn.ts';
import { conditionsOf, demandsOf, isBoolean } from './conditions.ts';
import type { Policy, Statement } from './document.ts';
import { coversAction } from './patterns.ts';
import { type Guarded, namesEveryone, type PublicGrant, publicGrants } from './public-access.ts';

const ASSUMING = ['sts:AssumeRole', 'sts:AssumeRoleWithSAML', 'sts:AssumeRoleWithWebIdentity'];
const ROLE: Guarded = { service: 'sts', resources: ['*'] };
/** Issuers that sign tokens for all of their customers, and the claims that tell those apart. */
const SHARED_ISSUERS = {
  'token.actions.githubusercontent.com': ['sub'],
  'gitlab.com': ['sub'],
  'app.terraform.io': ['sub'],
  'agent.buildkite.com': ['sub'],
  'cognito-identity.amazonaws.com': ['aud', 'sub'],
};

function allowing(trust: Policy, action: string): Statement[] {
  return trust.Statement.filter(
    (statement) => statement.Effect === 'Allow' && coversAction(statement, action),
  );
}

export function publicTrust(trust: Policy): PublicGrant[] {
  return publicGrants(trust, ROLE, ASSUMING);
}

/** A subject is `type:owner/…`, and limits nothing unless the owner is spelled out. */
function namesOwner(subject: string): boolean {
  return !hasWildcard(subject) || /^[^*?:]+:[^*?/:]+[/:]/.test(subject);
}

/** Statements that trust a shared issuer without saying whose tokens count. */
export function openIssuers(
  trust: Policy,
): { statement: Statement; issuer: string; claims: string[] }[] {
  return allowing(trust, 'sts:AssumeRoleWithWebIdentity').flatMap((statement) =>
    Object.entries(SHARED_ISSUERS)
      .filter(
        ([issuer, claims]) =>
          statement.Principal?.Federated?.some((provider) => idOf(provider) === issuer) &&
          // Every token has a subject and an audience, so IfExists and ForAllValues do limit those.
          !conditionsOf(statement).some(
            ({ operator, key, values }) =>
              claims.some((claim) => key === `${issuer}:${claim}`) &&
              /^string(equals|like)/.test(operator) &&
              values.every(key.endsWith(':sub') ? namesOwner : (value) => !hasWildcard(value)),
          ),
      )
      .map(([issuer, claims]) => ({ statement, issuer, claims })),
  );
}

function demandsProof(statement: Statement): boolean {
  return (
    demandsOf(statement).some(
      (condition) =>
        (condition.key === 'sts:externalid' &&
          !condition.values.some((value) => /^[*?]*$/.test(value))) ||
        (condition.key === 'aws:multifactorauthpresent' && isBoolean(condition, true)) ||
        condition.key === 'aws:multifactorauthage',
    ) ||
    conditionsOf(statement).some(
      (condition) =>
        condition.operator === 'null' &&
        condition.key === 'aws:multifactorauthage' &&
        isBoolean(condition, false),
    )
  );
}

/** A Deny for everyone who comes without the external id, or without MFA. */
function deniesUnproven(statement: Statement): boolean {
  const [only, ...others] = conditionsOf(statement);
  if (!only || others.length > 0 || only.set === 'any') return false;
  if (
    statement.Effect !== 'Deny' ||
    !namesEveryone(statement.Principal) ||
    !coversAction(statement, 'sts:AssumeRole')
  )
    return false;
  return only.key === 'sts:externalid'
    ? only.operator === 'stringnotequals'
    : only.key === 'aws:multifactorauthpresent' &&
        only.operator === 'bool' &&
        only.ifExists &&
        isBoolean(only, false);
}

/** Statements that let named other accounts in with neither an external id nor MFA. */
export function unprovenAccounts(
  trust: Policy,
  ownAccount: string,
): { statement: Statement; accounts: string[] }[] {
  if (trust.Statement.some(deniesUnproven)) return [];
  return allowing(trust, 'sts:AssumeRole')
    .filter((statement) => !demandsProof(statement))
    .map((statement) => ({
      statement,
      accounts: sortedSet(
        (statement.Principal?.AWS ?? []).map(
          (principal) => parseArn(principal).account || principal,
        ),
      ).filter((account) => /^\d{12}$/.test(account) && account !== ownAccount),
    }))
    .filter(({ accounts }) => accounts.length > 0);
}
