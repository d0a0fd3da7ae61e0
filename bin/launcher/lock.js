import { mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { report } from './programs.js';

const POLL_MS = 100;
const HEARTBEAT_MS = 2_000;
// After a reboot the holder's id may belong to another process, so silence also frees a lock.
const SILENCE_MS = 60_000;

/**
 * Runs `work` while no other process holds the same lock file. A dead holder's lock is taken over.
 *
 * @template Result
 * @param {string} path
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function withLock(path, work) {
  mkdirSync(dirname(path), { recursive: true });
  for (let attempt = 0; !tryToLock(path); attempt += 1) {
    if (attempt === 10) report(`waiting for another process that holds ${path}`);
    removeIfAbandoned(path);
    await sleep(POLL_MS);
  }
  const heartbeat = setInterval(() => utimesSync(path, new Date(), new Date()), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  }
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function tryToLock(path) {
  try {
    writeFileSync(path, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return false;
    throw error;
  }
}

/**
 * One waiter at a time may remove the lock, or a slow one could remove its next holder's.
 *
 * @param {string} path
 * @returns {void}
 */
function removeIfAbandoned(path) {
  const turn = `${path}.removing`;
  if (tryToLock(turn)) {
    if (isAbandoned(path)) rmSync(path, { force: true });
    rmSync(turn, { force: true });
  } else if (isAbandoned(turn)) {
    rmSync(turn, { force: true });
  }
}

/**
 * @param {string} path
 * @returns {boolean}
 */
function isAbandoned(path) {
  try {
    if (Date.now() - statSync(path).mtimeMs > SILENCE_MS) return true;
    const holder = Number(readFileSync(path, 'utf8'));
    if (holder > 0) process.kill(holder, 0);
    return false;
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 * @returns {boolean}
 */
function hasCode(error, code) {
  return error instanceof Error && 'code' in error && error.code === code;
}
