import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { tempFolder } from '../../tests/support/temp-folder.ts';
import { updateFeed } from '../shared/updates.ts';
import { openPreferences } from './preferences.ts';
import { createUpdates, type UpdateHost } from './updates.ts';

// The real electron-updater runs in tests/e2e/desktop-updates.spec.ts.

const [A, B] = ['https://a.example/', 'https://b.example/'];

async function setUp(feeds: Partial<UpdateHost['feeds']>, changes: Partial<UpdateHost> = {}) {
  const updater = Object.assign(new EventEmitter(), {
    autoInstallOnAppQuit: true,
    setFeedURL: vi.fn(),
    checkForUpdates: async () => ({ isUpdateAvailable: false }),
  });
  const updates = createUpdates({
    runningVersion: '1.0.0',
    isPackaged: true,
    feeds: { environment: undefined, installer: undefined, ...feeds },
    preferences: await openPreferences(tempFolder()),
    loadUpdater: async () => updater as any,
    confirmFeed: async () => true,
    onChange() {},
    ...changes,
  });
  await updates.check();
  return { updates, updater, asked: () => updater.setFeedURL.mock.calls.map(([{ url }]) => url) };
}

test.each([
  ['https://a.example/x', true],
  ['http://127.0.0.1:8080', true],
  ['http://a.example', false],
  ['http://127.0.0.1.a.example', false],
  ['https://user:password@a.example', false],
  ['https://a.example/?token=1', false],
  ['file:///tmp', false],
  ['', false],
])('%s as a feed is %s', (url, isTaken) => {
  expect(updateFeed.safeParse(url).success).toBe(isTaken);
});

test.each([
  ['no-feed', {}, {}],
  ['not-installed', { installer: A }, { isPackaged: false }],
  ['failed', { installer: A, environment: 'http://b.example' }, {}],
])('asks nobody, and says %s', async (is, feeds, changes) => {
  const { updates, asked } = await setUp(feeds, changes);
  expect([updates.status().step.is, asked()]).toEqual([is, []]);
  await expect(updates.restart()).rejects.toThrow('No update is ready');
});

test("the variable comes before the preference, and that before the installer's feed", async () => {
  const { updates, asked } = await setUp({ installer: A });
  await updates.setFeed(B);
  await updates.setFeed(null);
  expect(asked()).toEqual([A, B, A]);

  const fixed = await setUp({ installer: A, environment: B });
  await expect(fixed.updates.setFeed(A)).rejects.toThrow('PARAPET_UPDATE_FEED');
  expect(fixed.asked()).toEqual([B]);
});

test('a feed that the user does not confirm is neither kept nor asked', async () => {
  const { updates, asked } = await setUp({}, { confirmFeed: async () => false });
  await expect(updates.setFeed(A)).rejects.toThrow('not changed');
  expect([updates.status().feed, asked()]).toEqual([null, []]);
});

test('a download shows its progress, survives a failed install, and goes with its feed', async () => {
  const { updates, updater } = await setUp({ installer: A });
  const version = '2.0.0';
  updater.emit('update-available', { version });
  updater.emit('download-progress', { percent: 41.7 });
  expect(updates.status().step).toEqual({ is: 'downloading', version, percent: 41 });
  await expect(updates.setFeed(B)).rejects.toThrow('Wait until');

  updater.emit('update-downloaded', { version });
  updater.emit('error', new Error('Not allowed\nHeaders: …'));
  expect(updates.status().step).toEqual({ is: 'ready', version, problem: 'Not allowed' });

  await updates.setFeed(B);
  expect([updates.status().step.is, updater.autoInstallOnAppQuit]).toEqual(['current', false]);
});
