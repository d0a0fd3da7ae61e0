import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Browser } from '@playwright/test';
import { REPOSITORY } from '../peers.ts';
import { link } from './link.ts';
import { openWindow, type WindowOptions } from './window.ts';

export interface StandInOptions {
  /** Returns the label of the button that the user presses. */
  onDialog?: (dialog: { message: string; detail: string }) => string | Promise<string>;
}

export type StandInDesktop = ReturnType<typeof launchStandIn>;

/** Runs the built main and preload as Electron would, with a Chromium page for a window. */
export function launchStandIn(
  browser: Browser,
  env: NodeJS.ProcessEnv,
  { onDialog = () => 'Quit' }: StandInOptions = {},
) {
  const child = fork(join(import.meta.dirname, 'main-process.ts'), [REPOSITORY], {
    env,
    execArgv: [],
    serialization: 'advanced',
    silent: true,
  });
  let output = '';
  for (const stream of [child.stdout!, child.stderr!])
    stream.on('data', (text) => (output += text));
  const exitCode = once(child, 'close').then(([code]) => code as number | null);

  const opened = Promise.withResolvers<Awaited<ReturnType<typeof openWindow>>>();
  const records: [string, unknown][] = [];
  const replies: unknown[] = [];

  const main = link(child, {
    async openWindow(options: WindowOptions) {
      opened.resolve(openWindow(browser, main, options, (reply) => replies.push(reply)));
      await opened.promise;
    },
    closeWindow: async () => (await opened.promise).close(),
    askUser: onDialog,
    record: (name: string, value: unknown) => records.push([name, value]),
  });

  return {
    exitCode,
    /** Every value that IPC has given the renderer. */
    replies,
    output: () => output,
    /** The arguments of the app's calls to `fork`, `focus` or `openExternal`. */
    recorded: (name: string) => records.filter(([key]) => key === name).map(([, value]) => value),
    /** What the check and the request handler answer. */
    isPermitted: (permission: string, url: string) => main('isPermitted', permission, url),
    page: () =>
      Promise.race([
        opened.promise.then(({ page }) => page),
        exitCode.then((code) => Promise.reject(new Error(`The app ended (${code}):\n${output}`))),
      ]),
    closeWindow: () => void main('userClosesWindow'),
    quit() {
      child.kill('SIGTERM');
      return exitCode;
    },
  };
}
