import { expect, test } from 'vitest';
import { createDraft, type Changes } from './draft.ts';

function setUp(kept = new Map<string, string>()) {
  const calls: { changes: Changes; resolve: () => void; reject: (error: Error) => void }[] = [];
  const keeper = {
    getItem: (key: string) => kept.get(key) ?? null,
    setItem: (key: string, value: string) => void kept.set(key, value),
    removeItem: (key: string) => void kept.delete(key),
  };
  const { getState: draft } = createDraft(
    'item',
    keeper,
    (changes) => new Promise((resolve, reject) => calls.push({ changes, resolve, reject })),
  );
  return { draft, calls, kept };
}

test('what is typed during a slow save goes out after it, and alone', async () => {
  const { draft, calls, kept } = setUp();
  draft().edit({ answer: 'no', note: 'a' });
  const saving = draft().save();
  draft().edit({ note: 'ab' });
  await draft().save();
  expect(calls).toHaveLength(1);
  calls[0]!.resolve();
  await expect.poll(() => calls[1]?.changes).toEqual({ note: 'ab' });
  calls[1]!.resolve();
  await saving;
  expect([draft().changes, kept.size]).toEqual([{}, 0]);
});

test('a failed save keeps the changes, and the next visit offers them without sending', async () => {
  const { draft, calls, kept } = setUp();
  draft().edit({ answer: null, note: 'Kept' });
  const saving = draft().save();
  calls[0]!.reject(new Error('No network.'));
  expect(await saving).toMatchObject({ message: 'No network.' });

  const next = setUp(kept);
  expect(next.draft()).toMatchObject({
    changes: { answer: null, note: 'Kept' },
    error: expect.any(Error),
  });
  expect(next.calls).toEqual([]);
  next.draft().discard();
  expect(kept.size).toBe(0);
});
