import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { gapOf, ReadError } from './read.ts';
import { type Failure, Requester, StalledError } from './requester.ts';

vi.mock('node:timers/promises', () => ({
  setTimeout: (ms: number) => new Promise((resolve) => setTimeout(resolve, ms)),
}));

beforeEach(() => void vi.useFakeTimers({ loopLimit: 100_000 }));
afterEach(() => void vi.useRealTimers());

const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Sends requests on a simulated clock. `send` throws the name of a kind of retry. */
async function sendAll(
  count: number,
  send: (index: number) => Promise<unknown>,
  hints: Partial<Failure> = {},
) {
  const requester = new Requester();
  const start = performance.now();
  const explain = (error: unknown) => ({
    retry: error instanceof StalledError ? 'stalled' : (error as Failure['retry']),
    error: new ReadError(gapOf(error, 'read')),
    ...hints,
  });
  const requests = Array.from({ length: count }, (_, index) =>
    requester.send({ lane: 'a', operation: 'read', send: () => send(index), explain }),
  );
  const done = Promise.allSettled(requests).then((results) => ({
    failed: results.filter(({ status }) => status === 'rejected').length,
    seconds: (performance.now() - start) / 1000,
  }));
  await vi.runAllTimersAsync();
  return done;
}

test('a lane runs 32 requests at a time', async () => {
  expect(await sendAll(320, () => wait(100))).toEqual({ failed: 0, seconds: 1 });
});

test.each([
  [5, 200],
  [20, 50],
  [20, 5],
  [100, 20],
])('a limit of %i a second, at %i ms, loses nothing and little time', async (limit, latency) => {
  let admitted: number[] = [];
  const { failed, seconds } = await sendAll(limit * 40, async () => {
    admitted = admitted.filter((at) => at > performance.now() - 1000);
    const isOver = admitted.length >= limit;
    if (!isOver) admitted.push(performance.now());
    await wait(latency);
    if (isOver) throw 'throttled';
  });
  expect(failed).toBe(0);
  expect(seconds).toBeLessThan(40 * 1.5);
});

test.each([
  ['never', 1],
  ['transient', 3],
  ['throttled', 9],
])('a failure of the kind %s is tried %i times', async (retry, attempts) => {
  const send = vi.fn().mockRejectedValue(retry);
  expect((await sendAll(1, send)).failed).toBe(1);
  expect(send).toHaveBeenCalledTimes(attempts);
});

test('a quota for each minute loses nothing', async () => {
  const start = performance.now();
  const spent = new Map<number, number>();
  const send = async () => {
    const minute = Math.floor((performance.now() - start) / 60_000);
    const count = (spent.get(minute) ?? 0) + 1;
    spent.set(minute, count);
    await wait(100);
    if (count > 300) throw 'throttled';
  };
  expect((await sendAll(700, send, { isMinuteSpent: true })).failed).toBe(0);
});

test('it waits as long as the provider asks', async () => {
  const send = vi.fn().mockRejectedValueOnce('throttled').mockResolvedValue(1);
  expect(await sendAll(1, send, { retryAfterMs: 7000 })).toEqual({ failed: 0, seconds: 7 });
});

test.each([
  ['is always throttled', () => Promise.reject('throttled'), 30],
  ['never answers', () => new Promise(() => {}), 130],
])('an operation that %s is given up for all of its assets', async (_, send, mostSeconds) => {
  const { failed, seconds } = await sendAll(2000, send);
  expect(failed).toBe(2000);
  expect(seconds).toBeLessThan(mostSeconds);
});

test('one asset that always fails does not stop the others', async () => {
  expect(
    (await sendAll(500, (index) => (index === 0 ? Promise.reject('throttled') : wait(50)))).failed,
  ).toBe(1);
});
