// To prepare a git dependency, npm runs `npm install` in a temporary clone. Under `--global` that
// inner install is global too: it replaces the package's folder with a link to the clone, which npm
// then deletes. These two steps leave what `--install-links` would have left, a real copy.
import { existsSync, mkdtempSync, realpathSync, renameSync, rmSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SETTING_UP_ENV } from './checkout.js';
import { runNpm } from './npm.js';
import { ROOT } from './places.js';

const FORCIBLY = { recursive: true, force: true, maxRetries: 10 };
const MOST_SWAPS = 20;

/** @type {(prefix: string) => string} */
const packageIn = (prefix) =>
  join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/parapet');

/** @returns {string | undefined} Where the link was, if npm had made one. */
export function removeLinkToClone() {
  const { _PACOTE_NO_PREPARE_: gitDependency, npm_config_global_prefix: prefix } = process.env;
  if (!gitDependency || !prefix) return undefined;
  const link = packageIn(prefix);
  if (!existsSync(link) || realpathSync(link) !== ROOT) return undefined;
  unlinkSync(link);
  // The outer npm has been unpacking through the link.
  rmSync(join(ROOT, 'node_modules'), FORCIBLY);
  return link;
}

/**
 * The outer npm may still be unpacking into `place`, so the copy is made aside and swapped in.
 * @param {string} place
 * @returns {Promise<void>}
 */
export async function installCopyOfClone(place) {
  const aside = mkdtempSync(join(dirname(place), '.parapet-copy-'));
  try {
    const args = ['install', '--global', `--prefix=${aside}`, '--install-links', ROOT];
    await runNpm(ROOT, args, SETTING_UP_ENV);
    for (let swap = 1; ; swap++) {
      try {
        if (existsSync(place)) renameSync(place, join(aside, `partial-${swap}`));
        return renameSync(packageIn(aside), place);
      } catch (error) {
        if (swap === MOST_SWAPS) throw error;
      }
    }
  } finally {
    rmSync(aside, FORCIBLY);
  }
}
