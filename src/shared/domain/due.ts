import type { Priority } from './priority.ts';
import { DAY } from './time.ts';

const DAYS_TO_FIX: Record<Priority, number> = { 1: 1, 2: 7, 3: 30 };

export function dueAt(failingSince: number, priority: Priority): number {
  return failingSince + DAYS_TO_FIX[priority] * DAY;
}

export function isOverdue({ due_at }: { due_at?: string | null }, now: number): boolean {
  return typeof due_at === 'string' && Date.parse(due_at) < now;
}
