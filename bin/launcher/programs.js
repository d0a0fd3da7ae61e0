import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const STOP_SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/**
 * @param {string} name
 * @param {string[]} [folders] Where to look; PATH by default.
 * @returns {string[]} Every program of that name, in the order of the folders.
 */
export function findPrograms(name, folders = (process.env.PATH ?? '').split(delimiter)) {
  const fileName = process.platform === 'win32' ? `${name}.exe` : name;
  return folders
    .filter((folder) => folder !== '')
    .map((folder) => join(folder, fileName))
    .filter(isProgram);
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @typedef {{ code: number | null, signal: NodeJS.Signals | null }} Ending */

/**
 * Waits for a child, passing on any request to stop.
 *
 * @param {import('node:child_process').ChildProcess} child
 * @returns {Promise<Ending>}
 */
export async function waitFor(child) {
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => {
    // A Windows console signals the child itself, and `kill` there would cut its shutdown short.
    if (process.platform !== 'win32') child.kill(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  try {
    const [code, signal] = await once(child, 'exit');
    return { code, signal };
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
  }
}

/** A set-up step that was stopped from outside, after which no other way should be tried. */
export class Interrupted extends Error {}

/**
 * Runs a set-up step. Its output goes to stderr, since stdout belongs to the user's command.
 *
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 * @returns {Promise<void>}
 */
export async function runStep(program, args, options = {}) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 2, 2] });
  const { code, signal } = await waitFor(child);
  if (child.killed) throw new Interrupted('Stopped. The next run will finish the set-up.');
  if (code !== 0) {
    throw new Error(`\`${[program, ...args].join(' ')}\` ended with ${signal ?? `code ${code}`}.`);
  }
}

/**
 * @param {string} message
 * @returns {void}
 */
export function report(message) {
  process.stderr.write(`parapet: ${message}\n`);
}
