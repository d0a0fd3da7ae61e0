import { app, Menu, shell } from 'electron';
import type { Core } from '../core.ts';
import { applicationMenu, type MenuActions } from '../menus.ts';
import type { Updates } from '../updates.ts';
import { iconPath } from './icons.ts';
import { checkAndTell } from './updater.ts';
import { hasWindow, showWindow, tellWindow } from './window.ts';

const PATHS = { settings: '/setting', companies: '/companies' };

export function menuActions(core: Core, updates: Updates, logsFolder: string): MenuActions {
  return {
    showWindow,
    open: (path) => core.open({ path }),
    choose(choice) {
      if (!hasWindow() && choice !== 'switch-company') return core.open({ path: PATHS[choice] });
      showWindow();
      tellWindow({ type: 'menu', choice });
    },
    openLogs() {
      // It resolves with the reason when it fails.
      void shell.openPath(logsFolder).then((problem) => problem && console.error(problem));
    },
    checkForUpdates: () => void checkAndTell(updates).catch(console.error),
    restartToUpdate: () => void updates.restart().catch(console.error),
    quit: () => app.quit(),
  };
}

export function setMenu(actions: MenuActions): void {
  app.setAboutPanelOptions({
    applicationName: 'Parapet',
    applicationVersion: app.getVersion(),
    copyright: 'Apache License 2.0',
    iconPath: iconPath('window.png'),
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(applicationMenu(process.platform, actions)));
}
