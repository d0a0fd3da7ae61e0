import type { Role } from '../../shared/domain/role.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';

export function checkedEnd(role: Role, given: string | null, now: number): number | null {
  if (given === null) return null;
  const refuse = (message: string): never => {
    throw new AppError('INVALID_INPUT', message, { field: 'accessEndsAt' });
  };
  if (role !== 'TRUST_MANAGE') refuse("Only a trust manager's access can have an end date.");
  return Date.parse(given) > now ? Date.parse(given) : refuse('The end date must lie ahead.');
}

export function untilInWords(endsAt: number | null): string {
  return endsAt === null ? '' : `, until ${dayOf(endsAt)}`;
}
