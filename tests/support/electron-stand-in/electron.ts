// Stands in for the `electron` module in the main process. It has only what the app uses, and throws
// where Electron's documentation says that a call comes too early, too late or not at all.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { link } from './link.ts';

type Handler = (...args: any[]) => any;

const ready = Promise.withResolvers<void>();
let isReady = false;
let userData: string | undefined;
let schemes: { scheme: string; privileges: Record<string, boolean> }[] | undefined;
let lastWindowId = 0;
const windows = new Map<number, BrowserWindow>();
/** The app's own window, which alone has a preload. */
const appWindow = () => [...windows.values()].find(({ preload }) => preload !== undefined);
const protocols = new Map<string, Handler>();
const invokeHandlers = new Map<string, Handler>();

const beforeReady = (what: string) => assert(!isReady, `${what} must come before the app is ready`);
const afterReady = (what: string) => assert(isReady, `${what} must wait until the app is ready`);

export function becomeReady() {
  isReady = true;
  ready.resolve();
}

/** Emits an event that a listener may prevent, and says whether it goes ahead. */
function proceeds(emitter: EventEmitter, name: string, details = {}) {
  let isPrevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (isPrevented = true) });
  return !isPrevented;
}

export const app = Object.assign(new EventEmitter(), {
  whenReady: () => ready.promise,
  setPath(name: string, path: string) {
    beforeReady('setPath');
    assert(name === 'userData' && isAbsolute(path) && existsSync(path), `cannot set ${name}`);
    userData = path;
  },
  requestSingleInstanceLock() {
    beforeReady('requestSingleInstanceLock');
    const lock = join(userData!, 'SingletonLock');
    if (existsSync(lock) && signalFirstInstance(Number(readFileSync(lock, 'utf8')))) return false;
    writeFileSync(lock, String(process.pid));
    process.on('SIGUSR2', () => app.emit('second-instance'));
    process.on('exit', () => rmSync(lock, { force: true }));
    return true;
  },
  quit() {
    void Promise.all([...windows.values()].map((window) => window.destroy())).then(() => {
      if (proceeds(app, 'will-quit')) app.exit(0);
    });
  },
  exit: (code: number) => process.exit(code),
  isPackaged: false,
  setAppUserModelId() {},
});

function signalFirstInstance(pid: number) {
  try {
    return process.kill(pid, 'SIGUSR2');
  } catch {
    return false;
  }
}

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

  async clearStorageData() {
    await host('clearSession', this.partition);
  }
}

const defaultSession = new Session('');

export const session = {
  get defaultSession() {
    afterReady('session.defaultSession');
    return defaultSession;
  },
  fromPartition(partition: string) {
    afterReady('session.fromPartition');
    assert(!partition.startsWith('persist:'), 'the stand-in keeps other sessions in memory only');
    return new Session(partition);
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

  constructor({ webPreferences, width = 800, height = 600 }: any) {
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
    return preload === undefined
      ? host('openPopup', { id, url, size, partition: webContents.session.partition })
      : host('openWindow', { url, preload, userData });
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

  focus() {
    void host('record', 'focus');
  }

  /** Electron's is synchronous, so `closed` comes before the page has gone. */
  async destroy() {
    if (!windows.delete(this.id)) return;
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

export const net = {
  fetch(url: string, init: RequestInit) {
    afterReady('net.fetch');
    assert.equal(init.credentials, 'omit', 'net.fetch sends cookies unless it is told not to');
    assert.equal(new URL(url).hostname, '127.0.0.1', 'tests talk to loopback only');
    return fetch(url, init);
  },
  isOnline: () => true,
};

export const utilityProcess = {
  fork(modulePath: string) {
    afterReady('utilityProcess.fork');
    const child = fork(join(import.meta.dirname, 'utility-process.ts'), [modulePath], {
      serialization: 'advanced',
      execArgv: ['--unhandled-rejections=warn'],
    });
    void host('record', 'fork', child.pid);
    const utility = Object.assign(new EventEmitter(), {
      postMessage: (message: unknown) => child.send(structuredClone(message)!, () => undefined),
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

export const shell = { openExternal: (url: string) => host('record', 'openExternal', url) };
export const nativeTheme = { shouldUseDarkColors: false };
export const Menu = { buildFromTemplate: (template: unknown) => template, setApplicationMenu() {} };

function ipcEvent({ isMainFrame, url }: { isMainFrame: boolean; url: string }) {
  const mainFrame = appWindow()?.webContents.mainFrame;
  return { senderFrame: isMainFrame ? mainFrame && Object.assign(mainFrame, { url }) : { url } };
}

const windowOf = (id?: number) => (id === undefined ? appWindow() : windows.get(id))!;

const host = link(process, {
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
  userClicksNotification: (index: number) => notifications.at(index)!.emit('click'),
  wakeFromSleep: () => powerMonitor.emit('resume'),
});
