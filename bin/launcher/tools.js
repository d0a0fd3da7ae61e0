import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { withLock } from './lock.js';
import { findPrograms, report, runStep } from './programs.js';

/**
 * @param {string} folder
 * @returns {boolean}
 */
export function isInstalled(folder) {
  return existsSync(folder) && !existsSync(`${folder}.incomplete`);
}

/**
 * Fills `folder` unless that is done already. A marker beside it tells the next run that an
 * install was cut short: conda environments cannot be made elsewhere and moved into place.
 *
 * @param {string} folder
 * @param {() => Promise<void>} install
 * @returns {Promise<void>}
 */
export async function installOnce(folder, install) {
  if (isInstalled(folder)) return;
  await withLock(`${folder}.lock`, async () => {
    if (isInstalled(folder)) return;
    writeFileSync(`${folder}.incomplete`, '');
    rmSync(folder, { recursive: true, force: true });
    await install();
    rmSync(`${folder}.incomplete`);
  });
}

/**
 * @param {string} folder
 * @param {string} spec A conda-forge package, such as `nodejs=24`.
 * @returns {Promise<void>}
 */
export async function installFromConda(folder, spec) {
  const [micromamba] = findPrograms('micromamba');
  if (micromamba === undefined) throw new Error('micromamba is not on PATH.');
  report(`installing ${spec} from conda-forge into ${folder}`);
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge', spec];
  await runStep('micromamba', micromamba, args);
}
