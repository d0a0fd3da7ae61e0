import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { REPOSITORY } from '../peers.ts';
import { link } from './link.ts';
import { createPopups, type PopupOptions } from './popups.ts';
import { openWindow, type WindowOptions } from './window.ts';

export interface StandInOptions {
  args?: string[];
  /** The system's answer for an address, as a PAC script gives it. */
  resolveProxy?: (url: string) => string;
  /** Returns the label of the button that the user presses. */
  onDialog?: (dialog: {
    message: string;
    detail: string;
    buttons: string[];
  }) => string | Promise<string>;
}

export type StandInDesktop = ReturnType<typeof launchStandIn>;

/** Runs the built main and preload as Electron would, with a Chromium page for a window. */
export function launchStandIn(
  browser: Browser,
  env: NodeJS.ProcessEnv,
  { args = [], resolveProxy = () => 'DIRECT', onDialog = () => 'Quit' }: StandInOptions = {},
) {
  const child = fork(join(import.meta.dirname, 'main-process.ts'), [REPOSITORY, ...args], {
    env,
    execArgv: [],
    serialization: 'advanced',
    silent: true,
  });
  let output = '';
  for (const stream of [child.stdout!, child.stderr!])
    stream.on('data', (text) => (output += text));
  const exitCode = once(child, 'close').then(([code]) => code as number | null);

  let opened = Promise.withResolvers<Awaited<ReturnType<typeof openWindow>>>();
  const records: [string, unknown][] = [];
  const replies: unknown[] = [];

  const main: ReturnType<typeof link> = link(child, {
    async openWindow(options: WindowOptions) {
      opened.resolve(openWindow(browser, main, options, (reply) => replies.push(reply)));
      await opened.promise;
    },
    async closeWindow() {
      const closing = opened.promise;
      opened = Promise.withResolvers();
      await (await closing).close();
    },
    async toRenderer(channel: string, args: unknown[]) {
      replies.push(args);
      await (await opened.promise).receive(channel, args);
    },
    openPopup: (options: PopupOptions) => popups.open(options),
    closePopup: (id: number) => popups.close(id),
    clearSession: (partition: string) => popups.clear(partition),
    askUser: onDialog,
    resolveProxy,
    record: (name: string, value: unknown) => records.push([name, value]),
  });
  const popups = createPopups(browser, (...args) => main(...args));

  return {
    exitCode,
    /** Every value that IPC has given the renderer. */
    replies,
    output: () => output,
    /** What the app did, under the names given to `record`: `fork`, `badge`, `notification`… */
    recorded: (name: string) => records.filter(([key]) => key === name).map(([, value]) => value),
    /** What the check and the request handler answer. */
    isPermitted: (permission: string, url: string) => main('isPermitted', permission, url),
    page: () =>
      Promise.race([
        opened.promise.then(({ page }) => page),
        exitCode.then((code) => Promise.reject(new Error(`The app ended (${code}):\n${output}`))),
      ]),
    closeWindow: () => main('userClosesWindow'),
    /** The sign-in window that is open, or else the next to open. Closing its page closes it. */
    signInWindow: popups.current,
    clickNotification: (index = -1) => main('userClicksNotification', index),
    menuLabels: (menu: 'app' | 'tray'): Promise<string[]> => main('menuLabels', menu),
    /** Takes an entry's label or its shortcut. */
    choose: (menu: 'app' | 'tray', entry: string) => main('userChooses', menu, entry),
    placeWindow: (bounds: object, isMaximized: boolean) =>
      main('userPlacesWindow', bounds, isMaximized),
    openUrl: (url: string) => main('openUrl', url),
    wakeFromSleep: () => main('wakeFromSleep'),
    quit() {
      child.kill('SIGTERM');
      return exitCode;
    },
  };
}
