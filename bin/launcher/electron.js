import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.js';
import { installFromNpm } from './npm.js';
import { IS_CHECKOUT, ROOT, TOOLS } from './places.js';
import { report, runStep } from './programs.js';
import { installOnce } from './tools.js';

/**
 * Never imports the package, which would start a blocking download.
 *
 * @param {string} project A folder whose node_modules holds `electron`.
 * @returns {string | undefined}
 */
export function findElectron(project) {
  const pathFile = join(project, 'node_modules/electron/path.txt');
  if (!existsSync(pathFile)) return undefined;
  const binary = join(project, 'node_modules/electron/dist', readFileSync(pathFile, 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

/** @returns {Promise<string>} The path of Electron's binary, downloaded if need be. */
export async function obtainElectron() {
  const project = IS_CHECKOUT ? ROOT : await installElectronPackage();
  if (findElectron(project) === undefined) {
    await withLock(join(TOOLS, 'electron.lock'), async () => {
      report('downloading Electron, once');
      const installer = join(project, 'node_modules/electron/install.js');
      await runStep("Electron's download", process.execPath, [installer]);
    });
  }
  const binary = findElectron(project);
  if (binary === undefined) throw new Error("Electron's download left no program.");
  return binary;
}

/** @returns {Promise<string>} */
async function installElectronPackage() {
  const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const version = devDependencies.electron.replace(/^\D+/, '');
  const folder = join(TOOLS, `electron-${version}`);
  await installOnce(folder, () => installFromNpm(folder, `electron@${version}`));
  return folder;
}
