import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { installFromNpm } from './npm.js';
import { TOOLS } from './places.js';
import { findPrograms, Interrupted, messageOf, report } from './programs.js';
import { installFromConda, installOnce, isInstalled } from './tools.js';

export const NODE_MAJOR = 24;

const FOLDER = join(TOOLS, 'node');
// Where conda puts the program on Unix and on Windows, and where the npm package does.
const PROGRAM_FOLDERS = ['bin', '.', 'node_modules/node/bin'].map((part) => join(FOLDER, part));

/**
 * @param {string} version As `node --version` prints it.
 * @returns {boolean}
 */
export function isNewEnough(version) {
  return Number(/^v(\d+)\./.exec(version)?.[1]) >= NODE_MAJOR;
}

/** @returns {Promise<string>} The path of a Node that is new enough, installed if need be. */
export async function obtainNode() {
  const found = ownNode() ?? findPrograms('node').find(runsNewEnough);
  if (found !== undefined) return found;

  report(`Parapet runs on Node ${NODE_MAJOR} and this is ${process.version}; fetching it once`);
  await installOnce(FOLDER, install);
  const installed = ownNode();
  if (installed === undefined) throw new Error(`${FOLDER} holds no Node. Remove that folder.`);
  return installed;
}

/** @returns {string | undefined} */
function ownNode() {
  return isInstalled(FOLDER) ? findPrograms('node', PROGRAM_FOLDERS)[0] : undefined;
}

/**
 * @param {string} node
 * @returns {boolean}
 */
export function runsNewEnough(node) {
  const { status, stdout } = spawnSync(node, ['--version'], { encoding: 'utf8' });
  return status === 0 && isNewEnough(stdout);
}

/** @returns {Promise<void>} */
async function install() {
  const fromConda = () => installFromConda(FOLDER, `nodejs=${NODE_MAJOR}`);
  const fromNpm = () => installFromNpm(FOLDER, `node@${NODE_MAJOR}`);
  for (const way of findPrograms('micromamba').length > 0 ? [fromConda, fromNpm] : [fromNpm]) {
    try {
      await way();
      if (findPrograms('node', PROGRAM_FOLDERS).some(runsNewEnough)) return;
      report('the Node that came does not run on this computer');
    } catch (error) {
      if (error instanceof Interrupted) throw error;
      report(messageOf(error));
    }
    rmSync(FOLDER, { recursive: true, force: true });
  }
  throw new Error(
    `Node ${NODE_MAJOR} could not be fetched. Check the network, or install it yourself and put it on PATH.`,
  );
}
