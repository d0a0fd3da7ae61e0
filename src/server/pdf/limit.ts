import { MINUTE } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { limitAtOnce } from '../at-once.ts';
import type { CompanyContext } from '../http/handle.ts';

const MOST_AT_ONCE = 3;
const MOST_A_MINUTE = 30;

const enter = limitAtOnce(MOST_AT_ONCE, `${MOST_AT_ONCE} of your documents are being made.`);

let minute = 0;
/** By user and company, so that a provider can fetch every client's report in one go. */
const madeThisMinute = new Map<string, number>();

/** Keeps one user from filling the queue of the thread that prints for everyone. */
export async function withinPrintLimits<Result>(
  { user, company, services }: CompanyContext,
  work: () => Promise<Result>,
): Promise<Result> {
  const now = Math.floor(services.now() / MINUTE);
  if (now !== minute) madeThisMinute.clear();
  minute = now;
  const key = `${user.id} ${company.id}`;
  const made = madeThisMinute.get(key) ?? 0;
  if (made >= MOST_A_MINUTE) {
    throw new AppError('RATE_LIMITED', `You can have ${MOST_A_MINUTE} documents made a minute.`, {
      cure: 'Try again in a minute.',
    });
  }
  const leave = enter(user.id);
  madeThisMinute.set(key, made + 1);
  try {
    return await work();
  } finally {
    leave();
  }
}
