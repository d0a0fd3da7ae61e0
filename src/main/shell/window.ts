import { join } from 'node:path';
import {
  BrowserWindow,
  nativeTheme,
  screen,
  type WebContents,
  type WebFrameMain,
  type WebPreferences,
} from 'electron';
import { EVENT_CHANNEL } from '../../shared/bridge.ts';
import type { DesktopEvent } from '../../shared/desktop-commands.ts';
import { UI_URL } from '../addresses.ts';
import { fitOnScreen, openPlace, SMALLEST, type PlaceFile } from '../window-place.ts';
import { icon } from './icons.ts';

const RELOAD_AT_MOST_EVERY_MS = 10_000;
const SAVE_PLACE_AFTER_MS = 1_000;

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
let place: PlaceFile | undefined;
let unread = 0;

export async function recallPlace(dataDir: string): Promise<void> {
  place = await openPlace(dataDir);
}

/** Resolves when the last place that the window had is on disk. */
export async function savePlace(): Promise<void> {
  const now = window && { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() };
  // A minimised window does not say whether it was maximised.
  const isKnown = now && !window?.isMinimized();
  await place?.set(isKnown ? now : place.get()).catch(console.error);
}

export function hasWindow(): boolean {
  return window !== undefined;
}

/** Windows has no badge, but lays an icon over the window's button in the taskbar. */
export function setOverlay(count: number): void {
  unread = count;
  window?.setOverlayIcon(count > 0 ? icon('unread.png') : null, count > 0 ? `${count} unread` : '');
}

export function mainFrame(): WebFrameMain | undefined {
  return window?.webContents.mainFrame;
}

export function tellWindow(event: DesktopEvent): void {
  window?.webContents.send(EVENT_CHANNEL, event);
}

/** Opens the window, or brings it to the front. */
export function showWindow(): void {
  if (!window) {
    window = createWindow();
    if (unread > 0) setOverlay(unread);
  }
  if (window.isMinimized()) window.restore();
  // On macOS the app may be hidden, which focus alone does not undo.
  window.show();
  window.focus();
}

function createWindow(): BrowserWindow {
  const { bounds = null, isMaximized = false } = place?.get() ?? {};
  const screens = screen.getAllDisplays().map(({ workArea }) => workArea);
  const created = new BrowserWindow({
    title: 'Parapet',
    ...fitOnScreen(bounds, screen.getPrimaryDisplay().workArea, screens),
    minWidth: SMALLEST.width,
    minHeight: SMALLEST.height,
    icon: icon('window.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1f1f1f' : '#fafafa',
    webPreferences: { ...LOCKED_DOWN, preload: join(import.meta.dirname, '../preload/index.cjs') },
  });
  if (isMaximized) created.maximize();
  rememberPlace(created);
  created.on('closed', () => (window = undefined));
  watchForFailures(created.webContents);
  created.loadURL(UI_URL).catch(console.error);
  return created;
}

/** Not only on closing, since a shutdown of the system may close nothing. */
function rememberPlace(created: BrowserWindow): void {
  let timer: NodeJS.Timeout | undefined;
  const saveSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => void savePlace(), SAVE_PLACE_AFTER_MS);
  };
  created.on('resize', saveSoon).on('move', saveSoon);
  created.on('close', () => void savePlace());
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
