import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import os from 'node:os';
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

/**
 * @typedef {object} Ending
 * @property {number | null} code
 * @property {NodeJS.Signals | null} signal
 * @property {NodeJS.Signals} [stoppedBy] What this process was sent while it waited.
 */

/**
 * Waits for a child, passing on any request to stop.
 *
 * @param {import('node:child_process').ChildProcess} child
 * @returns {Promise<Ending>}
 */
export async function waitFor(child) {
  /** @type {NodeJS.Signals | undefined} */
  let stoppedBy;
  /** @type {(signal: NodeJS.Signals) => void} */
  const forward = (signal) => {
    stoppedBy = signal;
    // A Windows console signals the child itself, and `kill` there would cut its shutdown short.
    if (process.platform !== 'win32') child.kill(signal);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, forward);
  try {
    const [code, signal] = await once(child, 'exit');
    return { code, signal, stoppedBy };
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, forward);
  }
}

/**
 * Ends this process the way a child ended, so that a shell cannot tell the two apart.
 *
 * @param {Ending} ending
 * @returns {void}
 */
export function endAs({ code, signal }) {
  process.exitCode = signal === null ? code : 128 + os.constants.signals[signal];
  if (signal !== null) process.kill(process.pid, signal);
}

/** A set-up step that was stopped from outside, after which no other way should be tried. */
export class Interrupted extends Error {
  /** @param {NodeJS.Signals} signal */
  constructor(signal) {
    super('stopped; the next run will finish the set-up');
    this.signal = signal;
  }
}

/**
 * Runs a set-up step. Its output goes to stderr, since stdout belongs to the user's command.
 *
 * @param {string} name
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 * @returns {Promise<void>}
 */
export async function runStep(name, program, args, options = {}) {
  const child = spawn(program, args, { ...options, stdio: ['ignore', 2, 2] });
  const { code, signal, stoppedBy } = await waitFor(child);
  if (stoppedBy !== undefined) throw new Interrupted(stoppedBy);
  if (code !== 0) throw new Error(`${name} failed with ${signal ?? `exit code ${code}`}.`);
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {string} message
 * @returns {void}
 */
export function report(message) {
  process.stderr.write(`parapet: ${message}\n`);
}
