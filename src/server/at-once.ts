import { AppError } from './app-error.ts';

/** Limits how much of one kind of work each user has under way. Entering answers with the way out. */
export function limitAtOnce(most: number, refusal: string): (userId: string) => () => void {
  const running = new Map<string, number>();
  return (userId) => {
    const others = running.get(userId) ?? 0;
    if (others >= most) {
      throw new AppError('RATE_LIMITED', refusal, { cure: 'Wait for one of them.' });
    }
    running.set(userId, others + 1);
    return () => {
      const left = (running.get(userId) ?? 1) - 1;
      if (left > 0) running.set(userId, left);
      else running.delete(userId);
    };
  };
}
