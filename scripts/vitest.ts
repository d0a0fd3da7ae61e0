import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../bin/launcher/places.js';

/** Runs some tests with settings of their own, which an npm script cannot give on every system. */
export function runVitest(args: string[], env: NodeJS.ProcessEnv): void {
  const vitest = join(ROOT, 'node_modules/vitest/vitest.mjs');
  const { status } = spawnSync(process.execPath, [vitest, 'run', ...args], {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
