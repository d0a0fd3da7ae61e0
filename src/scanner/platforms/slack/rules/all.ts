import type { Rule } from '../../../engine/rule.ts';
import type { SlackFacts } from '../facts.ts';
import { riskyApp } from './apps.ts';
import { adminCount, departedMember, externalMember, inactiveMember } from './members.ts';
import { adminSmsTwoFactor, adminTwoFactor, userTwoFactor } from './two-factor.ts';

export const RULES: readonly Rule<SlackFacts>[] = [
  adminTwoFactor,
  userTwoFactor,
  adminSmsTwoFactor,
  adminCount,
  externalMember,
  departedMember,
  inactiveMember,
  riskyApp,
];
