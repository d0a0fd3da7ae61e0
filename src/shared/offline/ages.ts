import type { Opportunity } from '../contract/opportunities.ts';
import { ageReason } from '../domain/ranking.ts';
import { DAY } from '../domain/time.ts';

// What changes with the clock alone, and so must be worked out again when a copy is read.

const STALE_AFTER = 7 * DAY;

export function isStale(checkedAt: number | null, now: number): boolean {
  return checkedAt !== null && now - checkedAt > STALE_AFTER;
}

export function agedGrade<Grade extends { isStale: boolean }>(
  grade: Grade,
  checkedAt: string | null,
  now: number,
): Grade {
  return { ...grade, isStale: isStale(checkedAt === null ? null : Date.parse(checkedAt), now) };
}

export function agedOpportunity(opportunity: Opportunity, now: number): Opportunity {
  if (opportunity.label !== 'Open') return opportunity;
  const openedAt = Date.parse(opportunity.configurationItemCaptureTime);
  const isNew = now - openedAt < DAY;
  return {
    ...opportunity,
    status: isNew ? 0 : 1,
    prioritiesStatus: isNew ? 'New' : null,
    rankReasons: [...opportunity.rankReasons.slice(0, -1), ageReason(openedAt, now)],
  };
}
