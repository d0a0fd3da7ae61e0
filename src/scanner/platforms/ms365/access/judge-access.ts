import { Unread } from '../../../engine/read.ts';
import { type Judgement, pass, unknown } from '../../../engine/rule.ts';
import type { Ms365Facts } from '../facts.ts';
import { type Plan, unlicensedGap } from '../graph/failures.ts';
import { type Demand, judgeCoverage } from './coverage.ts';
import type { AccessPolicy } from './policy.ts';

export const ACCESS_FACTS = ['accessPolicies', 'audience', 'licences'] as const;

type MaybeRead<Names extends keyof Ms365Facts> = { [Name in Names]: Ms365Facts[Name] | Unread };

type AccessFacts = MaybeRead<(typeof ACCESS_FACTS)[number]>;

/** A tenant that is refused the list for want of a licence has no policies. */
export function policiesOrNone(read: AccessPolicy[] | Unread): AccessPolicy[] | Unread {
  return read instanceof Unread && read.gap.cause === 'unlicensed' ? [] : read;
}

/** With a plan, a tenant that lacks it cannot fail. It can pass: policies outlive a licence. */
export function judgeAccess(demand: Demand, facts: AccessFacts, plan?: Plan): Judgement {
  const { audience, licences } = facts;
  const policies = policiesOrNone(facts.accessPolicies);
  const judgement =
    policies instanceof Unread ? unknown(policies) : judgeCoverage(demand, policies, audience);
  if (!plan || judgement.verdict === 'pass') return judgement;
  if (licences instanceof Unread) return unknown(licences);
  return licences[plan]
    ? judgement
    : { verdict: 'unknown', gap: unlicensedGap(plan, 'GET /identity/conditionalAccess/policies') };
}

/** For what security defaults do as well as a policy. */
export function unlessDefaults(securityDefaults: boolean | Unread, byPolicy: Judgement): Judgement {
  if (securityDefaults === true) return pass('Security defaults are on.');
  if (byPolicy.verdict === 'pass') return byPolicy;
  if (securityDefaults instanceof Unread) return unknown(securityDefaults);
  if (byPolicy.verdict === 'unknown') return byPolicy;
  return { ...byPolicy, evidence: `Security defaults are off. ${byPolicy.evidence}` };
}
