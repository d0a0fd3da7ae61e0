export const PRIORITIES = [1, 2, 3] as const;

export type Priority = (typeof PRIORITIES)[number];

export const PRIORITY_NAMES = {
  1: 'FIX_IMMEDIATELY',
  2: 'FIX_WITHIN_A_WEEK',
  3: 'FIX_WITHIN_A_MONTH',
} as const satisfies Record<Priority, string>;

export const PRIORITY_LABELS: Record<Priority, string> = {
  1: 'Fix immediately',
  2: 'Fix within a week',
  3: 'Fix within a month',
};

/** What a website's findings are called instead. */
export const SWEEPER_LABELS: Record<Priority, string> = { 1: 'Critical', 2: 'Medium', 3: 'Low' };
