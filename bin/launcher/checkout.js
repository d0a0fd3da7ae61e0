import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.js';
import { environmentWithThisNode, runNpm } from './npm.js';
import { CLI, ROOT, TOOLS } from './places.js';
import { report, runStep } from './programs.js';

export const SETTING_UP_ENV = { PARAPET_SETTING_UP: ROOT };
export const IS_SETTING_UP = process.env.PARAPET_SETTING_UP === ROOT;

const LOCK = join(TOOLS, 'checkout.lock');
const INSTALL_CUT_SHORT = join(TOOLS, 'node_modules.incomplete');
const BUILD_STAMP = join(ROOT, 'out/.stamp');
const BUILD_FOLDERS = ['src', 'resources', 'bin'];
const BUILD_FILES = ['electron.vite.config.ts', 'package.json', 'package-lock.json'];

/** @returns {Promise<void>} */
export async function installIfStale() {
  if (hasDependencies()) return;
  await withLock(LOCK, async () => {
    if (hasDependencies()) return;
    // `npm ci` starts from nothing; a tree that is merely behind only needs the difference.
    const isUsable = existsSync(join(ROOT, 'node_modules')) && !existsSync(INSTALL_CUT_SHORT);
    const command = isUsable ? ['install', '--no-save'] : ['ci'];
    report(`installing dependencies (npm ${command[0]})`);
    writeFileSync(INSTALL_CUT_SHORT, '');
    try {
      await runNpm(ROOT, [...command, '--include=dev'], SETTING_UP_ENV);
      rmSync(INSTALL_CUT_SHORT);
    } finally {
      // npm undoes a failed update, and a tree that works is worth keeping while offline.
      if (isUsable) rmSync(INSTALL_CUT_SHORT, { force: true });
    }
  });
}

/**
 * Compares the lockfile with npm's own record of the tree, so that any way of installing counts.
 *
 * @returns {boolean}
 */
function hasDependencies() {
  const record = join(ROOT, 'node_modules/.package-lock.json');
  if (existsSync(INSTALL_CUT_SHORT) || !existsSync(record)) return false;
  const installed = readPackages(record);
  return Object.entries(readPackages(join(ROOT, 'package-lock.json'))).every(
    ([path, { version, optional }]) => {
      if (path === '' || (optional && !(path in installed))) return true;
      return installed[path]?.version === version && existsSync(join(ROOT, path));
    },
  );
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function readPackages(lockfile) {
  return JSON.parse(readFileSync(lockfile, 'utf8')).packages;
}

/** @returns {Promise<void>} */
export async function buildIfStale() {
  if (isBuilt(fingerprintSources())) return;
  await withLock(LOCK, async () => {
    // Taken before the build, so that an edit made during it is built next time.
    const fingerprint = fingerprintSources();
    if (isBuilt(fingerprint)) return;
    report('building');
    rmSync(BUILD_STAMP, { force: true });
    const builder = join(ROOT, 'node_modules/electron-vite/bin/electron-vite.js');
    await runStep('The build', process.execPath, [builder, 'build', '--logLevel', 'warn'], {
      cwd: ROOT,
      env: { ...environmentWithThisNode(), NODE_ENV: 'production' },
    });
    writeFileSync(BUILD_STAMP, fingerprint);
  });
}

/**
 * @param {string} fingerprint
 * @returns {boolean}
 */
function isBuilt(fingerprint) {
  return [CLI, BUILD_STAMP].every(existsSync) && readFileSync(BUILD_STAMP, 'utf8') === fingerprint;
}

/** @returns {string} Changes when a file that the build reads is edited, added or removed. */
function fingerprintSources() {
  const sources = BUILD_FOLDERS.filter((folder) => existsSync(join(ROOT, folder)))
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((path) =>
        join(folder, path),
      ),
    )
    .filter((path) => !/\.test\.tsx?$/.test(path));
  const hash = createHash('sha256');
  for (const path of [...BUILD_FILES, ...sources.sort()]) {
    const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
    if (stats?.isFile()) hash.update(`${path} ${stats.size} ${stats.mtimeMs}\n`);
  }
  return hash.digest('hex');
}
