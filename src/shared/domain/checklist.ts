import { DAY } from './time.ts';
import { webLink } from './web-link.ts';

export const CHECKLIST_PLATFORMS = [
  'GENERIC',
  'GITHUB',
  'ATLASSIAN',
  'SALESFORCE',
  'ZOOM',
  'DROPBOX',
  'OKTA',
  'OFFICE_NETWORK',
] as const;

export type ChecklistPlatform = (typeof CHECKLIST_PLATFORMS)[number];

export const ANSWERS = ['yes', 'no', 'notApplicable'] as const;

export type Answer = (typeof ANSWERS)[number];

export const ANSWER_NAMES: Record<Answer, string> = {
  yes: 'Yes',
  no: 'No',
  notApplicable: 'Not applicable',
};

export type Progress = Record<Answer | 'unanswered', number>;

const TRUSTED_FOR = 365 * DAY;

/** Settings drift, so a reassuring answer must be given again each year. A "no" never lapses. */
export function hasLapsed(answer: Answer, answeredAt: number, now: number): boolean {
  return answer !== 'no' && now - answeredAt > TRUSTED_FOR;
}

/** A lapsed answer counts as none. */
export function progressOf(
  items: readonly { answer: Answer | null; answeredAt: string | null }[],
  now: number,
): Progress {
  const progress = { yes: 0, no: 0, notApplicable: 0, unanswered: 0 };
  for (const { answer, answeredAt } of items) {
    const stands = answer && answeredAt && !hasLapsed(answer, Date.parse(answeredAt), now);
    progress[stands ? answer : 'unanswered'] += 1;
  }
  return progress;
}

/** A website as people type it: the scheme may be left out, and the host has a dot. */
export function websiteOf(typed: string): string | undefined {
  const link = webLink(typed.includes('://') ? typed : `https://${typed}`);
  return link && /^([\w-]+\.)+[\w-]+\.?$/.test(new URL(link).hostname) ? link : undefined;
}
