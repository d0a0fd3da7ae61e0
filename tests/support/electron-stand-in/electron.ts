// Stands in for the `electron` module in the main process. It has only what the app uses, and throws
// where Electron's documentation says that a call comes too early, too late or not at all.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { app, proceeds, windows as allWindows } from './app.ts';
import { afterReady, beforeReady, forTest, host, onlyOn, type Handler } from './lifecycle.ts';

export { app } from './app.ts';
export { net } from './net.ts';
export { Menu, nativeImage, screen, Tray } from './system.ts';

let schemes: { scheme: string; privileges: Record<string, boolean> }[] | undefined;
let lastWindowId = 0;
const windows = allWindows as Map<number, BrowserWindow>;
/** The app's own window, which alone has a preload. */
const appWindow = () => [...windows.values()].find(({ preload }) => preload !== undefined);
const protocols = new Map<string, Handler>();
const invokeHandlers = new Map<string, Handler>();

export const protocol = {
  registerSchemesAsPrivileged(registered: typeof schemes) {
    beforeReady('registerSchemesAsPrivileged');
    assert(schemes === undefined, 'registerSchemesAsPrivileged works only once');
    schemes = registered;
  },
  handle(scheme: string, handler: Handler) {
    afterReady('protocol.handle');
    const { privileges = {} } = schemes?.find((entry) => entry.scheme === scheme) ?? {};
    assert(privileges.standard && privileges.secure, `${scheme}: has no storage and no clipboard`);
    protocols.set(scheme, handler);
  },
};

class Session extends EventEmitter {
  readonly partition: string;
  // Electron grants every permission until it is told otherwise.
  check: Handler = () => true;
  request: Handler = (_contents, _permission, answer) => answer(true);
  beforeRequest: Handler = (_details, answer) => answer({});
  readonly webRequest = { onBeforeRequest: (handler: Handler) => (this.beforeRequest = handler) };

  constructor(partition: string) {
    super();
    this.partition = partition;
  }

  setPermissionCheckHandler(handler: Handler) {
    this.check = handler;
  }

  setPermissionRequestHandler(handler: Handler) {
    this.request = handler;
  }

  resolveProxy(url: string) {
    return host('resolveProxy', url);
  }

  async clearStorageData() {
    await host('clearSession', this.partition);
  }
}

const defaultSession = new Session('');
const sessions = new Map<string, Session>();

export const session = {
  get defaultSession() {
    afterReady('session.defaultSession');
    return defaultSession;
  },
  fromPartition(partition: string) {
    afterReady('session.fromPartition');
    assert(!partition.startsWith('persist:'), 'the stand-in keeps other sessions in memory only');
    if (!sessions.has(partition)) sessions.set(partition, new Session(partition));
    return sessions.get(partition)!;
  },
};

export const ipcMain = Object.assign(new EventEmitter(), {
  handle(channel: string, handler: Handler) {
    assert(!invokeHandlers.has(channel), `Attempted to register a second handler for ${channel}`);
    invokeHandlers.set(channel, handler);
  },
});

export class BrowserWindow extends EventEmitter {
  readonly id = ++lastWindowId;
  readonly preload: string | undefined;
  readonly size: { width: number; height: number };
  title = '';
  bounds: object;
  maximized = false;
  readonly webContents = Object.assign(new EventEmitter(), {
    session: defaultSession,
    mainFrame: { url: '' },
    onWindowOpen: (() => ({ action: 'allow' })) as Handler,
    setWindowOpenHandler(handler: Handler) {
      this.onWindowOpen = handler;
    },
    send: (channel: string, ...args: unknown[]) => {
      assert(!this.isDestroyed(), 'Object has been destroyed');
      void host('toRenderer', channel, structuredClone(args));
    },
  });

  constructor({ webPreferences, x, y, width = 800, height = 600 }: any) {
    super();
    afterReady('new BrowserWindow');
    assert.partialDeepStrictEqual(webPreferences, {
      sandbox: true,
      contextIsolation: true,
      webSecurity: true,
      nodeIntegration: false,
      webviewTag: false,
    });
    this.size = { width, height };
    this.bounds = { x, y, width, height };
    if (webPreferences.session) {
      assert(!webPreferences.preload, 'a window in another session must have no preload');
      this.webContents.session = webPreferences.session;
    } else {
      assert(isAbsolute(webPreferences.preload), 'the preload must have an absolute path');
      this.preload = readFileSync(webPreferences.preload, 'utf8');
    }
    windows.set(this.id, this);
    app.emit('web-contents-created', {}, this.webContents);
  }

  loadURL(url: string) {
    const { id, preload, size, webContents } = this;
    if (preload !== undefined) {
      assert(!url.startsWith('file:'), 'a page from file: has excess privileges');
      for (const event of ['preload-error', 'did-fail-load', 'render-process-gone']) {
        assert(
          webContents.listenerCount(event) > 0,
          `${event} would leave a blank window unexplained`,
        );
      }
      void host('record', 'window', { ...this.bounds, isMaximized: this.maximized });
    }
    return preload === undefined
      ? host('openPopup', { id, url, size, partition: webContents.session.partition })
      : host('openWindow', { url, preload, userData: app.getPath('userData') });
  }

  setTitle(title: string) {
    this.title = title;
  }

  isDestroyed() {
    return !windows.has(this.id);
  }

  isMinimized() {
    return false;
  }

  isMaximized() {
    return this.maximized;
  }

  maximize() {
    this.maximized = true;
  }

  getNormalBounds() {
    assert(!this.isDestroyed(), 'Object has been destroyed');
    return this.bounds;
  }

  setOverlayIcon(icon: string | null, description: string) {
    onlyOn('setOverlayIcon', 'win32');
    void host('record', 'overlay', [icon, description]);
  }

  show() {
    assert(!this.isDestroyed(), 'Object has been destroyed');
  }

  focus() {
    void host('record', 'focus');
  }

  /** Electron's is synchronous, so `closed` comes before the page has gone. */
  async destroy() {
    if (this.isDestroyed()) return;
    this.emit('close');
    windows.delete(this.id);
    const gone = this.preload === undefined ? host('closePopup', this.id) : host('closeWindow');
    this.emit('closed');
    await gone;
  }
}

const notifications: Notification[] = [];

export class Notification extends EventEmitter {
  readonly options: { title: string; body: string };

  static isSupported() {
    return true;
  }

  constructor(options: { title: string; body: string }) {
    super();
    afterReady('new Notification');
    this.options = options;
  }

  show() {
    notifications.push(this);
    void host('record', 'notification', this.options);
  }
}

export const powerMonitor = new EventEmitter().on('newListener', () => afterReady('powerMonitor'));

export const utilityProcess = {
  fork(modulePath: string, _args: string[], { stdio, cwd }: { stdio?: string; cwd?: string }) {
    afterReady('utilityProcess.fork');
    assert(app.hasSingleInstanceLock(), 'two apps could open one database');
    assert(cwd === undefined, 'a working folder may not be inside the archive');
    const child = fork(join(import.meta.dirname, 'utility-process.ts'), [modulePath], {
      serialization: 'advanced',
      silent: stdio === 'pipe',
      execArgv: ['--unhandled-rejections=warn'],
    });
    void host('record', 'fork', child.pid);
    const utility = Object.assign(new EventEmitter(), {
      postMessage: (message: unknown) => child.send(structuredClone(message)!, () => undefined),
      stdout: child.stdout,
      stderr: child.stderr,
      kill: () => child.kill(),
    });
    child.on('message', (message) => utility.emit('message', message));
    child.on('exit', (code) => utility.emit('exit', code ?? 1));
    return utility;
  },
};

/** As on Linux with no keyring, where Chromium uses a published key and the prefix `v10`. */
export const safeStorage = {
  async encryptStringAsync(text: string) {
    afterReady('safeStorage');
    return Buffer.from(`v10${text}`);
  },
  async decryptStringAsync(encrypted: Buffer) {
    afterReady('safeStorage');
    return { result: encrypted.subarray(3).toString(), shouldReEncrypt: false };
  },
};

export const dialog = {
  showErrorBox: (title: string, detail: string) => console.error(`[error box] ${title} ${detail}`),
  async showMessageBox(options: { buttons: string[] }) {
    afterReady('dialog.showMessageBox');
    return { response: options.buttons.indexOf(await host('askUser', options)) };
  },
};

export const shell = {
  openExternal: (url: string) => host('record', 'openExternal', url),
  openPath: (path: string) => host('record', 'openPath', path).then(() => ''),
};
export const nativeTheme = { shouldUseDarkColors: false };
export const autoUpdater = new EventEmitter();

function ipcEvent({ isMainFrame, url }: { isMainFrame: boolean; url: string }) {
  const mainFrame = appWindow()?.webContents.mainFrame;
  return { senderFrame: isMainFrame ? mainFrame && Object.assign(mainFrame, { url }) : { url } };
}

const windowOf = (id?: number) => (id === undefined ? appWindow() : windows.get(id))!;

Object.assign(forTest, {
  async request(url: string, method: string, headers: Record<string, string>) {
    const handler = protocols.get(new URL(url).protocol.slice(0, -1))!;
    const response: Response = await handler(new Request(url, { method, headers }));
    const body = Buffer.from(await response.arrayBuffer());
    return { status: response.status, headers: Object.fromEntries(response.headers), body };
  },
  async invoke(sender, channel: string, args: unknown[]) {
    const handler = invokeHandlers.get(channel);
    assert(handler, `No handler registered for '${channel}'`);
    return structuredClone(await handler(ipcEvent(sender), ...args));
  },
  send: (sender, channel: string, args: unknown[]) =>
    ipcMain.emit(channel, ipcEvent(sender), ...args),
  mayNavigate: (url: string, id?: number) =>
    proceeds(windowOf(id).webContents, 'will-navigate', { url }),
  mayOpenWindow: (url: string, id?: number) =>
    windowOf(id).webContents.onWindowOpen({ url }).action === 'allow',
  mayRedirect: (url: string, id: number) =>
    proceeds(windowOf(id).webContents, 'will-redirect', { url }),
  /** The new window's id, unless the app denies it. */
  didOpenWindow(url: string, id: number) {
    const opener = windowOf(id).webContents;
    const { action, overrideBrowserWindowOptions } = opener.onWindowOpen({ url });
    if (action !== 'allow') return null;
    const child = new BrowserWindow(overrideBrowserWindowOptions);
    opener.emit('did-create-window', child, { url });
    return child.id;
  },
  didNavigate: (url: string, id: number) =>
    windows.get(id)?.webContents.emit('did-navigate', {}, url),
  titleOf: (id: number) => windowOf(id).title,
  async isPermitted(permission: string, url: string, id?: number) {
    const contents = windowOf(id).webContents;
    const requested = new Promise((answer) =>
      contents.session.request(contents, permission, answer, { requestingUrl: url }),
    );
    return [contents.session.check(contents, permission, url), await requested];
  },
  async userClosesWindow(id?: number) {
    await (id === undefined ? appWindow() : windows.get(id))?.destroy();
    if (windows.size === 0 && !app.emit('window-all-closed')) app.quit();
  },
  userPlacesWindow(bounds: object, maximized: boolean) {
    Object.assign(appWindow()!, { bounds, maximized }).emit('move');
  },
  didDownload(name: string) {
    const item = Object.assign(new EventEmitter(), {
      getFilename: () => name,
      setSaveDialogOptions: (options: object) => void host('record', 'saveDialog', options),
    });
    defaultSession.emit('will-download', {}, item);
  },
  openUrl: (url: string) => proceeds(app, 'open-url', {}, url),
  userClicksNotification: (index: number) => notifications.at(index)!.emit('click'),
  wakeFromSleep: () => powerMonitor.emit('resume'),
});
