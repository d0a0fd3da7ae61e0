import ipaddr from 'ipaddr.js';
import { parseArn } from '../arn.ts';
import type { Statement } from './document.ts';

export interface Condition {
  /** In lower case, without its set prefix and IfExists. */
  operator: string;
  /** In lower case. */
  key: string;
  values: string[];
  set: 'any' | 'all' | null;
  ifExists: boolean;
}

const ARN_KEYS = new Set([
  'aws:principalarn',
  'aws:sourcearn',
  'aws:sourcevpcarn',
  'lambda:sourcefunctionarn',
  's3:dataaccesspointarn',
]);
const ID_KEYS = new Set([
  'aws:principalaccount',
  'aws:principalorgid',
  'aws:principalorgpaths',
  'aws:principalservicename',
  'aws:principalservicenameslist',
  'aws:sourceaccount',
  'aws:sourceorgid',
  'aws:sourceorgpaths',
  'aws:sourceowner',
  'aws:sourcevpc',
  'aws:sourcevpce',
  'aws:userid',
  'aws:vpceaccount',
  'aws:vpceorgid',
  'aws:vpceorgpaths',
  'kms:calleraccount',
  's3:dataaccesspointaccount',
]);
const POSITIVE = /^(stringequals(ignorecase)?|stringlike|arnequals|arnlike|ipaddress)$/;
/** The widest ranges that S3 itself does not call public. */
const NARROW_PREFIX = { ipv4: 8, ipv6: 32 };

export function conditionsOf(statement: Statement): Condition[] {
  return Object.entries(statement.Condition ?? {}).flatMap(([name, byKey]) => {
    const [, set, operator = '', ifExists] =
      /^(?:for(any|all)values?:)?(.*?)(ifexists)?$/s.exec(name.toLowerCase()) ?? [];
    return Object.entries(byKey).map(([key, values]) => ({
      operator,
      key: key.toLowerCase(),
      values,
      set: set === 'any' || set === 'all' ? set : null,
      ifExists: ifExists !== undefined,
    }));
  });
}

function isNarrowRange(range: string): boolean {
  if (ipaddr.isValid(range)) return true;
  if (!ipaddr.isValidCIDR(range)) return false;
  const [address, prefix] = ipaddr.parseCIDR(range);
  return prefix >= NARROW_PREFIX[address.kind()];
}

/** Whether a value names particular owners, rather than something that anybody can have or make. */
function isFixed(key: string, value: string): boolean {
  if (key === 'aws:sourceip') return isNarrowRange(value);
  // A variable takes its value from the request, unless it is about the resource's owner.
  const literal = value.replaceAll(/\$\{aws:Resource(Account|OrgID)\}/gi, 'owner');
  let owner: string | undefined;
  if (ID_KEYS.has(key)) [owner] = literal.split(/[/:]/);
  if (ARN_KEYS.has(key)) {
    const { service, account, resource } = parseArn(literal);
    // A bucket's name is unique, and AWS's own examples write its ARN as arn:aws:s3:*:*:name.
    const isBucket = service === 's3' && account === '*' && !/[/:]/.test(resource);
    owner = account && !isBucket ? account : resource.split('/')[0];
  }
  return owner !== undefined && /^[^*?$]+$/.test(owner) && owner !== 'anonymous';
}

function namesOwners({ key, values }: Condition): boolean {
  return values.length > 0 && values.every((value) => isFixed(key, value));
}

export function isBoolean({ values }: Condition, expected: boolean): boolean {
  return values.length > 0 && values.every((value) => value.toLowerCase() === String(expected));
}

/** The conditions that a request meets only by having the key with one of the listed values. */
export function demandsOf(statement: Statement): Condition[] {
  const conditions = conditionsOf(statement);
  const isKeyRequired = (key: string): boolean =>
    conditions.some(
      (other) => other.operator === 'null' && other.key === key && isBoolean(other, false),
    );
  return conditions.filter(
    ({ operator, key, set, ifExists }) =>
      (POSITIVE.test(operator) || /^(bool|numericlessthan(equals)?)$/.test(operator)) &&
      ((set !== 'all' && !ifExists) || isKeyRequired(key)),
  );
}

/** Whether an Allow applies only to particular accounts, networks or addresses. */
export function isLimited(statement: Statement): boolean {
  return demandsOf(statement).some(
    (condition) => POSITIVE.test(condition.operator) && namesOwners(condition),
  );
}

/** Whether every condition of a Deny holds for anybody outside the accounts and networks it names. */
export function holdsForStrangers(statement: Statement): boolean {
  return conditionsOf(statement).every((condition) => {
    const { operator, key, set, ifExists } = condition;
    if (operator === 'bool' && key === 'aws:principalisawsservice')
      return ifExists && isBoolean(condition, false);
    const isNegated = operator.includes('not') && POSITIVE.test(operator.replace('not', ''));
    // ForAnyValue is false when the key is absent, as it is for an anonymous caller.
    return isNegated && (set !== 'any' || ifExists) && namesOwners(condition);
  });
}
