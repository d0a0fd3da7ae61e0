import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, autoUpdater as nativeUpdater, dialog } from 'electron';
import type { AppUpdater } from 'electron-updater';
import { describeUpdate, isSafeForUpdates } from '../../shared/updates.ts';
import { PACING } from '../pacing.ts';
import type { PreferencesFile } from '../preferences.ts';
import { createUpdates, type Updates } from '../updates.ts';

export function startUpdates(preferences: PreferencesFile, onChange: () => void): Updates {
  const manifest = readFileSync(join(app.getAppPath(), 'package.json'), 'utf8');
  const updates = createUpdates({
    runningVersion: app.getVersion(),
    isPackaged: app.isPackaged,
    feeds: {
      environment: process.env.PARAPET_UPDATE_FEED,
      installer: (JSON.parse(manifest) as { updateFeed?: string }).updateFeed,
    },
    preferences,
    loadUpdater,
    confirmFeed,
    onChange,
  });
  setTimeout(() => void updates.check(), PACING.firstUpdateCheck);
  setInterval(() => void updates.check(), PACING.betweenUpdateChecks);
  return updates;
}

async function loadUpdater(): Promise<AppUpdater> {
  // It is a getter of a CommonJS module, so there is no named import.
  const { autoUpdater } = (await import('electron-updater')).default;
  autoUpdater.disableWebInstaller = true;
  // A feed could redirect, or name its files, elsewhere.
  autoUpdater.netSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !isSafeForUpdates(new URL(url)) }),
  );
  // A new AppImage starts while this one is still closing, and would take itself for a second start.
  nativeUpdater.on('before-quit-for-update', () => app.releaseSingleInstanceLock());
  return autoUpdater;
}

async function confirmFeed(url: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    title: 'Parapet',
    message: `Take updates from ${new URL(url).host}?`,
    detail: `Whoever controls ${url} can install programs on this computer.`,
    buttons: ['Cancel', 'Use this feed'],
    defaultId: 0,
    cancelId: 0,
  });
  return response === 1;
}

/** In a dialog, since the menu also works with nobody logged in. */
export async function checkAndTell(updates: Updates): Promise<void> {
  await updates.check();
  const { step, runningVersion } = updates.status();
  const { response } = await dialog.showMessageBox({
    type: step.is === 'failed' ? 'error' : 'info',
    title: 'Parapet',
    message: describeUpdate(step),
    detail: `This is version ${runningVersion}.`,
    buttons: step.is === 'ready' ? ['Later', 'Restart to update'] : ['OK'],
    cancelId: 0,
  });
  if (response === 1) await updates.restart();
}
