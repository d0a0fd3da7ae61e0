import { app, Menu, Tray } from 'electron';
import type { DesktopStatus } from '../../shared/desktop-commands.ts';
import { trayIconOf, trayMenu, type MenuActions } from '../menus.ts';
import { iconPath } from './icons.ts';
import { setOverlay } from './window.ts';

/** One that is collected as garbage leaves the screen. */
let tray: Tray | undefined;
let shown: string | undefined;

/** Keeps the tray and the badge in step with the status. */
export function showInTray({ unread, update }: DesktopStatus, actions: MenuActions): void {
  const state = { unread, isUpdateReady: update.step.is === 'ready' };
  // A new menu would close the one that is open.
  if (shown === JSON.stringify(state)) return;
  shown = JSON.stringify(state);

  if (!tray) {
    tray = new Tray(iconPath(trayIconOf(process.platform)));
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') tray.on('click', actions.showWindow);
  }
  tray.setContextMenu(Menu.buildFromTemplate(trayMenu(state, actions)));
  tray.setToolTip(unread > 0 ? `Parapet: ${unread} unread` : 'Parapet');
  if (process.platform === 'win32') setOverlay(unread);
  else app.setBadgeCount(unread);
}
