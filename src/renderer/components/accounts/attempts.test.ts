import { expect, test } from 'vitest';
import { connectionState } from './attempts.ts';

test.each([
  ['queued', 0, 299_999, 'connecting'],
  ['queued', 0, 300_000, 'timedOut'],
  ['scanning', 0, 300_000, 'connected'],
  ['error', 0, 1000, 'connected'],
  ['queued', undefined, 300_000, 'connected'],
] as const)('%s, begun at %s, is at %i %s', (status, startedAt, now, expected) => {
  expect(connectionState({ connected: true, status }, startedAt, now)).toBe(expected);
});
