import { fail, type Judgement } from '../../../engine/rule.ts';
import { cannotTell } from '../define.ts';
import type { User } from '../facts.ts';

export const OPEN_USER = 'In the Google Admin console, open Directory > Users and choose the user.';

export function failFor({ role }: User, evidence: string): Judgement {
  return fail(evidence, role === null || role === 'user' ? 'none' : 'privileged');
}

export function notGiven(what: string): Judgement {
  return cannotTell(
    'directory.users.list',
    `Google did not say ${what}.`,
    'Re-authenticate as a super admin, then scan again.',
  );
}
