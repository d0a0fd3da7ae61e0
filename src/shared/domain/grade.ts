import type { Priority } from './priority.ts';

export type GradeLetter = 'A+' | 'A' | 'B' | 'C';

/** One rule's findings on one source. */
export interface RuleTally {
  rule: string;
  priority: Priority;
  /** Last known failures that are not exempted. */
  failing: number;
  passing: number;
  exempted: number;
}

export interface Grade {
  letter: GradeLetter | null;
  atBest: boolean;
  label: string;
}

const LETTERS: Record<Priority, GradeLetter> = { 1: 'C', 2: 'B', 3: 'A' };
const WEIGHTS: Record<Priority, number> = { 1: 6, 2: 3, 3: 1 };

function checked(tally: RuleTally): number {
  return tally.failing + tally.passing + tally.exempted;
}

/** `unread` holds the priorities of the rules under which something unread may be failing. */
export function gradeOf(tallies: readonly RuleTally[], unread: readonly Priority[]): Grade {
  if (!tallies.some((tally) => checked(tally) > 0)) {
    return { letter: null, atBest: false, label: 'Not graded' };
  }
  const failing = new Set(tallies.filter((t) => t.failing > 0).map((t) => t.priority));
  const worst = [...failing].toSorted((a, b) => a - b)[0];
  const letter = worst === undefined ? 'A+' : LETTERS[worst];
  const atBest = unread.some((priority) => worst === undefined || priority < worst);
  return { letter, atBest, label: atBest ? `${letter} at best` : letter };
}

interface WeightedRule {
  weight: number;
  failing: number;
  checked: number;
}

function byRule(tallies: readonly RuleTally[]): Map<string, WeightedRule> {
  const rules = new Map<string, WeightedRule>();
  for (const tally of tallies.filter((each) => checked(each) > 0)) {
    const rule = rules.get(tally.rule) ?? {
      weight: WEIGHTS[tally.priority],
      failing: 0,
      checked: 0,
    };
    rule.failing += tally.failing;
    rule.checked += checked(tally);
    rules.set(tally.rule, rule);
  }
  return rules;
}

/** By rule: what fixing one of its findings adds to the score, before rounding. */
export function pointsPerFinding(tallies: readonly RuleTally[]): Map<string, number> {
  const rules = [...byRule(tallies)];
  const weights = rules.reduce((sum, [, { weight }]) => sum + weight, 0);
  return new Map(rules.map(([code, rule]) => [code, (100 * rule.weight) / weights / rule.checked]));
}

/** The share of checked findings that pass or are exempted, per rule, weighted by priority. */
export function scoreOf(tallies: readonly RuleTally[]): number | null {
  const rules = byRule(tallies);
  if (rules.size === 0) return null;
  let lost = 0;
  let weights = 0;
  for (const rule of rules.values()) {
    lost += (rule.weight * rule.failing) / rule.checked;
    weights += rule.weight;
  }
  const score = Math.round(100 * (1 - lost / weights));
  // Rounding must not hide the last failure.
  return lost > 0 ? Math.min(score, 99) : score;
}
