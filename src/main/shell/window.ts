import { join } from 'node:path';
import {
  BrowserWindow,
  nativeTheme,
  type WebContents,
  type WebFrameMain,
  type WebPreferences,
} from 'electron';
import { EVENT_CHANNEL } from '../../shared/bridge.ts';
import type { DesktopEvent } from '../../shared/desktop-commands.ts';
import { UI_URL } from '../addresses.ts';

const RELOAD_AT_MOST_EVERY_MS = 10_000;

export const LOCKED_DOWN: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  webSecurity: true,
  nodeIntegration: false,
  webviewTag: false,
  // It would download dictionaries, and the renderer has no network of its own.
  spellcheck: false,
};

let window: BrowserWindow | undefined;

export function mainFrame(): WebFrameMain | undefined {
  return window?.webContents.mainFrame;
}

export function tellWindow(event: DesktopEvent): void {
  window?.webContents.send(EVENT_CHANNEL, event);
}

/** Opens the window, or brings it to the front. */
export function showWindow(): void {
  window ??= createWindow();
  if (window.isMinimized()) window.restore();
  window.focus();
}

function createWindow(): BrowserWindow {
  const created = new BrowserWindow({
    title: 'Parapet',
    width: 1360,
    height: 860,
    minWidth: 390,
    minHeight: 480,
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1f1f1f' : '#fafafa',
    webPreferences: { ...LOCKED_DOWN, preload: join(import.meta.dirname, '../preload/index.cjs') },
  });
  created.on('closed', () => (window = undefined));
  watchForFailures(created.webContents);
  created.loadURL(UI_URL).catch(console.error);
  return created;
}

function watchForFailures(contents: WebContents): void {
  let reloadedAt = 0;
  contents.on('preload-error', (_event, path, error) => console.error(`${path} failed:`, error));
  contents.on('did-fail-load', (_event, _code, reason, url) => {
    console.error(`${url} did not load: ${reason}`);
  });
  contents.on('render-process-gone', (_event, { reason }) => {
    console.error(`The window's process ended: ${reason}`);
    if (reason === 'clean-exit' || Date.now() - reloadedAt < RELOAD_AT_MOST_EVERY_MS) return;
    reloadedAt = Date.now();
    // Chromium does not allow a navigation from inside this event.
    setImmediate(() => contents.isDestroyed() || contents.reload());
  });
}
