// The tray, menus, icons and screens of the stand-in.
import assert from 'node:assert/strict';
import { EventEmitter } from 'node:events';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { afterReady, forTest, host } from './lifecycle.ts';

interface Item {
  label?: string;
  role?: string;
  type?: string;
  accelerator?: string;
  click?: () => void;
  submenu?: Item[];
}

const menus: Record<string, Item[] | null> = {};
const flat = (items: Item[]): Item[] =>
  items.flatMap((item) => [item, ...flat(item.submenu ?? [])]);

export const Menu = {
  buildFromTemplate(template: Item[]) {
    afterReady('Menu.buildFromTemplate');
    const items = flat(template);
    const works = (item: Item) => item.click ?? item.role ?? item.submenu ?? item.type;
    assert(items.every(works), 'a menu entry does nothing');
    const keys = items.flatMap(({ accelerator }) => accelerator ?? []);
    assert.equal(new Set(keys).size, keys.length, 'two menu entries share a shortcut');
    return template;
  },
  setApplicationMenu: (menu: Item[] | null) => void (menus.app = menu),
};

export const nativeImage = {
  createFromPath(path: string) {
    // Electron would give an empty image, and say nothing.
    assert(existsSync(path), `there is no ${path}`);
    return basename(path);
  },
};

const TRAY_ICONS: Record<string, RegExp> = { darwin: /Template\.png$/, win32: /\.ico$/ };

export class Tray extends EventEmitter {
  constructor(path: string) {
    super();
    afterReady('new Tray');
    assert.match(nativeImage.createFromPath(path), TRAY_ICONS[process.platform] ?? /\.png$/);
    setImmediate(() => assert(menus.tray, 'on Linux a tray with no menu is not shown'));
  }

  setContextMenu(menu: Item[]) {
    menus.tray = menu;
  }

  setToolTip(text: string) {
    void host('record', 'toolTip', text);
  }
}

const DISPLAY = { workArea: { x: 0, y: 0, width: 1920, height: 1040 } };

export const screen = {
  getPrimaryDisplay: () => (afterReady('screen'), DISPLAY),
  getAllDisplays: () => (afterReady('screen'), [DISPLAY]),
};

Object.assign(forTest, {
  menuLabels: (menu: string) => flat(menus[menu] ?? []).flatMap(({ label }) => label ?? []),
  userChooses(menu: string, labelOrKeys: string) {
    const item = flat(menus[menu] ?? []).find((one) =>
      [one.label, one.accelerator].includes(labelOrKeys),
    );
    assert(item?.click, `the ${menu} menu has no ${labelOrKeys}`);
    item.click();
  },
});
