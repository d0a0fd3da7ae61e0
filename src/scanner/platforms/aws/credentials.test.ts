import { afterEach, expect, test, vi } from 'vitest';
import { HOUR, MINUTE } from '../../../shared/domain/time.ts';
import { renewing } from './credentials.ts';

afterEach(() => void vi.useRealTimers());

test('credentials are fetched once for all callers, and again before they expire', async () => {
  vi.useFakeTimers();
  let fetched = 0;
  const source = renewing(async () => ({
    accessKeyId: `key${++fetched}`,
    secretAccessKey: '',
    expiration: new Date(Date.now() + HOUR),
  }));
  await Promise.all([source(), source()]);
  vi.advanceTimersByTime(54 * MINUTE);
  expect((await source()).accessKeyId).toBe('key1');
  vi.advanceTimersByTime(2 * MINUTE);
  expect((await source()).accessKeyId).toBe('key2');
});

test('a failed renewal is tried again', async () => {
  const source = renewing(
    vi.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValue({ accessKeyId: 'key' }),
  );
  await expect(source()).rejects.toThrow('offline');
  await expect(source()).resolves.toEqual({ accessKeyId: 'key' });
});
