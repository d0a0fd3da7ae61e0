import type { Role } from '../../shared/domain/role.ts';
import { AppError } from '../app-error.ts';
import { dayInWords } from '../date-words.ts';

export function checkedEnd(role: Role, given: string | null, now: number): number | null {
  if (given === null) return null;
  const refuse = (message: string): never => {
    throw new AppError('INVALID_INPUT', message, { field: 'accessEndsAt' });
  };
  if (role !== 'TRUST_MANAGE') refuse("Only an auditor's access can have an end date.");
  return Date.parse(given) > now ? Date.parse(given) : refuse('The end date must lie ahead.');
}

export function untilInWords(endsAt: number | null): string {
  return endsAt === null ? '' : `, until ${dayInWords(endsAt)}`;
}
