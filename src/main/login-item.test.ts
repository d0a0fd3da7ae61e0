import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { tempFolder } from '../../tests/support/temp-folder.ts';
import { loginItemOf } from './login-item.ts';

function setUp(platform: NodeJS.Platform, isPackaged: boolean, env = {}) {
  const home = tempFolder();
  const app = {
    isPackaged,
    getAppPath: () => '/source',
    getLoginItemSettings: vi.fn(() => ({ openAtLogin: true })),
    setLoginItemSettings: vi.fn(),
  };
  const item = loginItemOf({ platform, env, home, dataDir: '/data', execPath: '/electron', app });
  return { item, app, file: join(home, '.config/autostart/app.parapet.desktop.desktop') };
}

test.each([
  [true, {}, '"/electron" "--hidden"'],
  [false, { APPIMAGE: '/editor.AppImage' }, '"/electron" "/source" "--hidden"'],
  [true, { PARAPET_DATA_DIR: 'data' }, '"env" "PARAPET_DATA_DIR=/data" "/electron" "--hidden"'],
  [true, { APPIMAGE: '/a $b/50%\n"c"' }, String.raw`"/a \\$b/50%%\n\\"c\\"" "--hidden"`],
])('on Linux, packaged %s and with %j, it starts %s', (isPackaged, env, command) => {
  const { item, file } = setUp('linux', isPackaged, env);
  item.set(true);
  expect(readFileSync(file, 'utf8').split('\n')).toContain(`Exec=${command}`);
});

test("on Linux it follows the file, and the desktop's own switch", () => {
  const { item, file } = setUp('linux', true);
  const after = (change: () => void) => (change(), item.isOn());
  expect(item.isOn()).toBe(false);
  expect(after(() => item.set(true))).toBe(true);
  expect(after(() => appendFileSync(file, 'Hidden=true\n'))).toBe(false);
  expect(after(() => item.set(true))).toBe(true);
  expect(after(() => item.set(false))).toBe(false);
});

test('Windows is asked about the very command that it was given', () => {
  const { item, app } = setUp('win32', true);
  const command = { path: '/electron', args: ['--hidden'] };
  item.set(true);
  expect(item.isOn()).toBe(true);
  expect(app.setLoginItemSettings).toHaveBeenCalledWith({ ...command, openAtLogin: true });
  expect(app.getLoginItemSettings).toHaveBeenCalledWith(command);
});

test('on macOS only an installed app can', () => {
  expect(setUp('darwin', true).item.isOn()).toBe(true);
  const { item } = setUp('darwin', false);
  expect(item.isOn()).toBeNull();
  expect(() => item.set(true)).toThrow('Only an installed Parapet');
});
