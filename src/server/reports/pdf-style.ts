import type { GradeLetter } from '../../shared/domain/grade.ts';
import type { Priority } from '../../shared/domain/priority.ts';

export const RED = '#b3261e';
const AMBER = '#9a6200';
export const GREEN = '#1c7a3d';

export const PRIORITY_COLORS: Record<Priority, string> = { 1: RED, 2: AMBER, 3: GREEN };
export const GRADE_COLORS: Record<GradeLetter, string> = {
  'A+': GREEN,
  A: GREEN,
  B: AMBER,
  C: RED,
};

export function figure(value: number): string {
  return value.toLocaleString('en-US');
}
