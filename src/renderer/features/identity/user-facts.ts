import type { IdentityUser, UserDetail } from '../../../shared/contract/identity.ts';
import { counted } from '../../../shared/counted.ts';
import {
  fallbackGrade,
  fallbackRisk,
  identityGrade,
  type Risk,
  type RiskLetter,
} from '../../../shared/domain/risk.ts';
import { DAY } from '../../../shared/domain/time.ts';
import type { Tone } from '../../components/badges.tsx';
import { date } from '../../components/format.ts';

export const RISK_TONES: Record<RiskLetter, Tone> = {
  'A+': 'success',
  A: 'success',
  B: 'warning',
  C: 'warning',
  D: 'danger',
  F: 'danger',
};

export function passwordTone(days: number): Tone {
  return days <= 30 ? 'success' : days <= 90 ? 'warning' : 'danger';
}

export function opportunitiesTone(count: number): Tone {
  return count === 0 ? 'success' : count <= 3 ? 'warning' : 'danger';
}

export function lastSeenInWords(
  { lastSeen, lastSeenState }: Pick<IdentityUser, 'lastSeen' | 'lastSeenState'>,
  now: number,
): string {
  if (lastSeen === null) return lastSeenState === 'never' ? 'Never' : 'Unknown';
  const days = Math.floor((now - Date.parse(lastSeen)) / DAY);
  if (days < 1) return 'Today';
  if (days < 7) return `${counted(days, 'day')} ago`;
  return days < 30 ? `${counted(Math.floor(days / 7), 'week')} ago` : date(lastSeen);
}

export interface GradedRisk extends Risk {
  letter: RiskLetter;
  level: string;
}

/** The server's score on its scale; or, where it gave none, the fallback formula on its own. */
export function riskOf(user: UserDetail): GradedRisk {
  if (user.riskScore !== null)
    return { ...user.risk, score: user.riskScore, ...identityGrade(user.riskScore) };
  const open = (priority: number): number =>
    user.findings.filter(({ rule_priority_id }) => rule_priority_id === priority).length;
  const risk = fallbackRisk({
    open: { high: open(1), medium: open(2), low: open(3) },
    hasMfa: user.mfaEnabled,
    passwordAgeDays: user.passwordAge,
    isAdmin: user.consoleAccess === true,
    hasAws: user.applications.some(({ code }) => code === 'AWS'),
    platforms: user.applications.length,
    daysSinceLogin: user.activityStatus.daysSinceLastSeen,
    isActive: user.status === 'Active',
  });
  return {
    ...risk,
    unknowns: user.risk.unknowns,
    letter: fallbackGrade(risk.score),
    level: 'Estimate',
  };
}
