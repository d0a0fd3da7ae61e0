import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix, join, win32 } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Two folders up from here, and also from out/main, where the build puts a copy of this file. */
export const ROOT = join(fileURLToPath(import.meta.url), '../../..');
export const CLI = join(ROOT, 'out/main/cli.js');

/** A package ships built, without the means to build. */
export const IS_CHECKOUT = existsSync(join(ROOT, 'electron.vite.config.ts'));

/** An installed copy may be read-only, and is replaced by each upgrade. */
export const TOOLS = IS_CHECKOUT
  ? join(ROOT, '.tools')
  : cacheFolder(process.env, process.platform, homedir());

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {NodeJS.Platform} platform
 * @param {string} home
 * @returns {string}
 */
export function cacheFolder(env, platform, home) {
  if (platform === 'win32') {
    return win32.join(env.LOCALAPPDATA || win32.join(home, 'AppData/Local'), 'Parapet/Cache');
  }
  if (platform === 'darwin') return posix.join(home, 'Library/Caches/Parapet');
  return posix.join(env.XDG_CACHE_HOME || posix.join(home, '.cache'), 'parapet');
}
