import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import { afterReady, beforeReady, host, onlyOn, ready } from './lifecycle.ts';

/** Emits an event that a listener may prevent, and says whether it goes ahead. */
export function proceeds(emitter: EventEmitter, name: string, details = {}, ...args: unknown[]) {
  let isPrevented = false;
  emitter.emit(name, { ...details, preventDefault: () => (isPrevented = true) }, ...args);
  return !isPrevented;
}

export const windows = new Map<number, { destroy: () => Promise<void> }>();

const root = process.argv[2]!;
let userData: string | undefined;
let hasLock = false;
let openAtLogin = false;
const inProfile = (name: string) => join(userData!, name);
const record = (name: string, value: unknown) => void host('record', name, value);

export const app = Object.assign(new EventEmitter(), {
  whenReady: () => ready.promise,
  isPackaged: process.env.STAND_IN_RESOURCES !== undefined,
  getName: () => manifest.productName,
  getVersion: () => manifest.version,
  getAppPath: () => root,
  getPath: (name: string) => (name === 'userData' ? userData! : inProfile(name)),
  setPath(name: string, path: string) {
    beforeReady('setPath');
    assert(name === 'userData' && isAbsolute(path) && existsSync(path), `cannot set ${name}`);
    userData = path;
  },
  requestSingleInstanceLock() {
    beforeReady('requestSingleInstanceLock');
    if (tellFirstInstance()) return false;
    writeFileSync(inProfile('SingletonLock'), String(process.pid));
    hasLock = true;
    process.on('SIGUSR2', () => {
      const [program, ...args] = JSON.parse(readFileSync(inProfile('SingletonArguments'), 'utf8'));
      app.emit('second-instance', {}, [program, '--added-by-chromium', ...args, '--and-another']);
    });
    process.on('exit', () => app.releaseSingleInstanceLock());
    return true;
  },
  releaseSingleInstanceLock() {
    if (hasLock) rmSync(inProfile('SingletonLock'), { force: true });
    hasLock = false;
  },
  hasSingleInstanceLock: () => hasLock,
  quit() {
    void Promise.all([...windows.values()].map((window) => window.destroy())).then(() => {
      if (proceeds(app, 'will-quit')) app.exit(0);
    });
  },
  exit(code: number) {
    app.emit('quit', {}, code);
    process.exit(code);
  },
  setAppUserModelId(id: string) {
    onlyOn('setAppUserModelId', 'win32');
    record('appUserModelId', id);
  },
  setDesktopName() {
    onlyOn('setDesktopName', 'linux');
    beforeReady('setDesktopName');
  },
  setBadgeCount(count: number) {
    onlyOn('setBadgeCount', 'linux', 'darwin');
    record('badge', count);
  },
  setAsDefaultProtocolClient(scheme: string) {
    assert(app.isPackaged, 'links would go to an Electron with no app');
    record('protocol', scheme);
  },
  setAboutPanelOptions: ({ iconPath }: any) => assert(existsSync(iconPath), `no ${iconPath}`),
  getLoginItemSettings() {
    onlyOn('getLoginItemSettings', 'darwin', 'win32');
    afterReady('getLoginItemSettings');
    return { openAtLogin, wasOpenedAtLogin: false };
  },
  setLoginItemSettings(settings: { openAtLogin: boolean }) {
    onlyOn('setLoginItemSettings', 'darwin', 'win32');
    openAtLogin = settings.openAtLogin;
  },
});

function tellFirstInstance() {
  if (!existsSync(inProfile('SingletonLock'))) return false;
  writeFileSync(inProfile('SingletonArguments'), JSON.stringify(process.argv));
  try {
    return process.kill(Number(readFileSync(inProfile('SingletonLock'), 'utf8')), 'SIGUSR2');
  } catch {
    return false;
  }
}
