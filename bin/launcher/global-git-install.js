// To prepare a git dependency, npm runs `npm install` in a temporary clone. Under `--global` that
// inner install is global too: it replaces the package's folder with a link to the clone, which npm
// then deletes. These two steps leave what `--install-links` would have left, a real copy.
import { existsSync, realpathSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { SETTING_UP_ENV } from './checkout.js';
import { runNpm } from './npm.js';
import { ROOT } from './places.js';

/** @returns {boolean} Whether npm had made such a link. */
export function removeLinkToClone() {
  const { _PACOTE_NO_PREPARE_: gitDependency, npm_config_global_prefix: prefix } = process.env;
  if (!gitDependency || !prefix) return false;
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/parapet');
  if (!existsSync(link) || realpathSync(link) !== ROOT) return false;
  unlinkSync(link);
  // The outer npm has been unpacking through the link.
  rmSync(join(ROOT, 'node_modules'), { recursive: true, force: true, maxRetries: 10 });
  return true;
}

/** @returns {Promise<void>} */
export function installCopyOfClone() {
  return runNpm(ROOT, ['install', '--global', '--install-links', ROOT], SETTING_UP_ENV);
}
