import { randomUUID } from 'node:crypto';
import {
  BrowserWindow,
  session,
  shell,
  type BrowserWindowConstructorOptions,
  type Session,
} from 'electron';
import type { CommandInput, CommandOutput } from '../../shared/desktop-commands.ts';
import { signInUrl } from '../addresses.ts';
import { Refusal } from '../../shared/refusal.ts';
import { LOCKED_DOWN } from './window.ts';

const sessions = new WeakSet<Session>();
let current: BrowserWindow | undefined;

export function isSignInSession(candidate: Session): boolean {
  return sessions.has(candidate);
}

/** Only shows the provider's pages: the server does the OAuth, and its redirect goes there. */
export async function openSignIn({
  url: address,
  inBrowser,
}: CommandInput<'openSignIn'>): Promise<CommandOutput<'openSignIn'>> {
  const url = signInUrl(address);
  if (url === null) {
    throw new Refusal('INVALID_INPUT', 'A sign-in address must use https, or be on this computer.');
  }
  closeSignIn();
  if (inBrowser) {
    await shell.openExternal(url);
    return 'opened-in-browser';
  }
  const own = freshSession();
  const window = new BrowserWindow({ width: 1080, height: 758, ...windowOptions(own) });
  current = window;
  confine(window, own, url);
  const closed = new Promise<void>((resolve) => window.once('closed', resolve));
  // The error's message would hold the whole address, with its state.
  window.loadURL(url).catch(() => console.error(`${new URL(url).host} did not finish loading.`));
  await closed;
  if (current === window) current = undefined;
  own.clearStorageData().catch(console.error);
  return 'closed';
}

export function closeSignIn(): void {
  if (current && !current.isDestroyed()) current.destroy();
}

/** In memory, as its name lacks `persist:`, so each client's sign-in starts with no cookie. */
function freshSession(): Session {
  const own = session.fromPartition(`sign-in-${randomUUID()}`);
  own.setPermissionCheckHandler(() => false);
  own.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  own.on('will-download', (event) => event.preventDefault());
  sessions.add(own);
  return own;
}

function windowOptions(own: Session): BrowserWindowConstructorOptions {
  return { autoHideMenuBar: true, webPreferences: { ...LOCKED_DOWN, session: own } };
}

function confine(window: BrowserWindow, own: Session, firstUrl: string): void {
  const contents = window.webContents;
  // With no address bar, the title is all that tells the user whom they give their password to.
  const showHost = (url: string): void => window.setTitle(URL.parse(url)?.host || 'Sign in');
  showHost(firstUrl);
  window.on('page-title-updated', (event) => event.preventDefault());
  contents.on('did-navigate', (_event, url) => showHost(url));

  const stayOnWeb = (event: { url: string; preventDefault: () => void }): void => {
    if (signInUrl(event.url) === null) event.preventDefault();
  };
  contents.on('will-navigate', stayOnWeb);
  contents.on('will-redirect', stayOnWeb);
  // Otherwise a page could keep its window from closing.
  contents.on('will-prevent-unload', (event) => event.preventDefault());

  contents.setWindowOpenHandler(({ url }) =>
    url === 'about:blank' || signInUrl(url) !== null
      ? { action: 'allow', overrideBrowserWindowOptions: windowOptions(own) }
      : { action: 'deny' },
  );
  contents.on('did-create-window', (child, { url }) => confine(child, own, url));
}
