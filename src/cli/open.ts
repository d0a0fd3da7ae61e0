import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { obtainElectron } from '../../bin/launcher/electron.js';
import { ROOT } from '../../bin/launcher/places.js';
import { endAs, Interrupted, report, waitFor } from '../../bin/launcher/programs.js';
import { COULD_NOT_START } from '../main/exit-code.ts';
import { defaultDataDir } from '../shared/data-dir.ts';
import { errorMessage } from '../shared/error-message.ts';
import { DEFAULT_PORT, serve } from './serve.ts';

const HOST = '127.0.0.1';
const LAUNCH_MS = 15_000;

/** Plain `parapet`: the desktop app where it can run, else the same app in a browser. */
export async function openApp(): Promise<void> {
  const obstacle = desktopObstacle() ?? (await runDesktop());
  if (obstacle === null) return;

  report(`${obstacle} Serving the app to your browser instead.`);
  const url = await serve({
    host: HOST,
    // A browser keeps preferences for each port, so the same one is used whenever it is free.
    port: (await isFree(DEFAULT_PORT)) ? DEFAULT_PORT : 0,
    dataDir: defaultDataDir(process.env, process.platform, homedir()),
  });
  if (hasDisplay(process.env, process.platform)) openBrowser(url);
}

function hasDisplay(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): boolean {
  if (platform === 'darwin' || platform === 'win32') return !env.SSH_CONNECTION;
  return Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

function desktopObstacle(): string | null {
  if (process.env.PARAPET_UI === 'browser') return 'PARAPET_UI asks for no desktop window.';
  if (!hasDisplay(process.env, process.platform)) return 'There is no display for a window.';
  if (process.getuid?.() === 0) return 'Electron cannot run as root with its sandbox on.';
  return null;
}

/** Resolves when the app has closed, or with the reason why it could not open. */
async function runDesktop(): Promise<string | null> {
  try {
    const electron = await obtainElectron();
    const startedAt = Date.now();
    // Editors built on Electron leave this set, and it would start a plain Node.
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
    const ending = await waitFor(spawn(electron, [ROOT], { env, stdio: 'inherit' }));
    const isDeliberate = ending.stoppedBy || ending.code === 0 || ending.code === COULD_NOT_START;
    if (!isDeliberate && Date.now() - startedAt < LAUNCH_MS) {
      return `Electron stopped as it opened, with ${ending.signal ?? `exit code ${ending.code}`}.`;
    }
    endAs(ending);
    return null;
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    return errorMessage(error);
  }
}

async function isFree(port: number): Promise<boolean> {
  const probe = createServer().listen(port, HOST);
  try {
    await once(probe, 'listening');
  } catch {
    return false;
  }
  await once(probe.close(), 'close');
  return true;
}

function openBrowser(url: string): void {
  const openers: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
    darwin: ['open'],
    win32: ['rundll32', 'url.dll,FileProtocolHandler'],
  };
  const [program, ...args] = openers[process.platform] ?? ['xdg-open'];
  spawn(program, [...args, url], { detached: true, stdio: 'ignore' })
    .on('error', () => report('No browser could be opened. Visit the address above.'))
    .unref();
}
