import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../bin/launcher/places.js';

const RUNNERS = {
  vitest: ['vitest/vitest.mjs', 'run'],
  playwright: ['@playwright/test/cli.js', 'test'],
} as const;

/** Runs some tests with settings of their own, which an npm script cannot give on every system. */
export function runTests(
  runner: keyof typeof RUNNERS,
  args: string[],
  env: NodeJS.ProcessEnv,
): void {
  const [script, command] = RUNNERS[runner];
  const { status } = spawnSync(
    process.execPath,
    [join(ROOT, 'node_modules', script), command, ...args],
    { cwd: ROOT, env: { ...process.env, ...env }, stdio: 'inherit' },
  );
  if (status !== 0) process.exitCode = 1;
}
