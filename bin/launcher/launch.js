import { spawn } from 'node:child_process';
import { basename } from 'node:path';
import { isNewEnough, NODE_MAJOR, obtainNode } from './node.js';
import { endAs, Interrupted, messageOf, report, waitFor } from './programs.js';

const RELAUNCHED = 'PARAPET_RELAUNCHED';
const COULD_NOT_RUN = 2;
const PARENT_CHECK_MS = 500;

/**
 * Runs `work` in this process if its Node is new enough, or else runs the whole script again on
 * one that is.
 *
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function launch(work) {
  const isRelaunched = process.env[RELAUNCHED] !== undefined;
  delete process.env[RELAUNCHED];
  if (isRelaunched) stopWithLauncher();
  else if (isRunByNpm()) stopWithParent();

  try {
    if (isNewEnough(process.version)) await work();
    else if (!isRelaunched) await relaunch(await obtainNode());
    else
      throw new Error(`${process.execPath} is older than Node ${NODE_MAJOR}. Remove its folder.`);
  } catch (error) {
    report(messageOf(error));
    if (error instanceof Interrupted) endAs({ code: null, signal: error.signal });
    else process.exitCode = COULD_NOT_RUN;
  }
}

/**
 * @param {string} node
 * @returns {Promise<void>}
 */
async function relaunch(node) {
  const child = spawn(node, [...process.execArgv, ...process.argv.slice(1)], {
    env: { ...process.env, [RELAUNCHED]: '1' },
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  endAs(await waitFor(child));
}

/**
 * SIGKILL cannot be passed on, but it closes the channel to the launcher.
 *
 * @returns {void}
 */
function stopWithLauncher() {
  if (!process.connected) stop();
  process.once('disconnect', stop);
  process.channel?.unref();
}

/** @returns {boolean} Not so for a script of the user's, which may mean to leave a server running. */
function isRunByNpm() {
  const script = process.env.npm_lifecycle_script ?? '';
  return (
    script.startsWith(`node bin/${basename(process.argv[1] ?? '')}`) || /^"?parapet"?$/.test(script)
  );
}

/**
 * npm signals only the shell that it runs a script in, and some shells die without passing it on.
 *
 * @returns {void}
 */
function stopWithParent() {
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    stop();
  }, PARENT_CHECK_MS).unref();
}

/** @returns {void} */
function stop() {
  process.kill(process.pid, 'SIGTERM');
}
