import { app } from 'electron';
import type { Core } from '../core.ts';
import { destinationOf, LINK_SCHEME, linkAmong } from '../links.ts';
import { HIDDEN_FLAG } from '../login-item.ts';
import { showWindow } from './window.ts';

/**
 * Listens from before `ready`, when macOS sends the link that started the app. Returns the
 * function that acts on this start, and on all that came or will come after it.
 */
export function hearLaunches(): (core: Core) => void {
  const early: (readonly string[])[] = [];
  let onLaunch = (args: readonly string[]): void => void early.push(args);
  app.on('second-instance', (_event, args) => onLaunch(args));
  app.on('open-url', (event, url) => {
    event.preventDefault();
    onLaunch([url]);
  });

  return (core) => {
    onLaunch = (args) => {
      const link = linkAmong(args);
      const destination = link === undefined ? null : destinationOf(link);
      if (destination) return core.open(destination);
      if (link !== undefined) console.warn('A link named no screen that a link may open.');
      if (!args.includes(HIDDEN_FLAG)) showWindow();
    };
    // Otherwise the system would hand links to an Electron with no app in it.
    if (app.isPackaged) app.setAsDefaultProtocolClient(LINK_SCHEME);
    app.on('activate', showWindow);
    const isAtMacLogin =
      process.platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin;
    for (const args of [isAtMacLogin ? [HIDDEN_FLAG] : process.argv, ...early]) onLaunch(args);
  };
}
