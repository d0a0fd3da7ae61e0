// `npm test [-- STEP...]`: every check and test, or only the steps that are named.
import { spawn } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { ROOT, TOOLS } from '../bin/launcher/places.js';
import { waitFor } from '../bin/launcher/programs.js';
import { findChromium } from '../tests/support/chromium.ts';
import { peer } from '../tests/support/peers.ts';
import { readPlaywrightReport, readVitestReport, type Result } from './test-reports.ts';

const PLAYWRIGHT = '@playwright/test/cli.js';

// The tests start hundreds of processes that load the same modules.
process.env.NODE_COMPILE_CACHE ??= join(TOOLS, 'compile-cache');

const STEPS: Record<string, () => Promise<Result[]>> = {
  format: () =>
    check(
      'prettier/bin/prettier.cjs',
      '--experimental-cli',
      '--no-cache',
      '--check',
      '--log-level=warn',
      '.',
    ),
  lint: () => check('oxlint/bin/oxlint', '--type-aware', '--deny-warnings'),
  types: () => check('typescript/bin/tsc'),
  imports: () => check('dependency-cruiser/bin/dependency-cruiser.mjs', 'src', 'bin'),
  unused: () => check('knip/bin/knip.js'),
  vitest: () =>
    runTests('vitest', readVitestReport, (report) =>
      run('vitest/vitest.mjs', [
        'run',
        '--reporter=default',
        '--reporter=json',
        `--outputFile.json=${report}`,
      ]),
    ),
  async e2e() {
    const { missing } = peer('Chromium', await obtainChromium(), 'npx playwright install chromium');
    if (missing !== undefined) return [{ status: 'skipped', name: `tests/e2e: ${missing}` }];
    return runTests('playwright', readPlaywrightReport, (report) =>
      run(PLAYWRIGHT, ['test', '--reporter=list,json'], { PLAYWRIGHT_JSON_OUTPUT_FILE: report }),
    );
  },
};

/** Runs a tool's script with this Node, which works the same on every system. */
async function run(script: string, args: string[], env: NodeJS.ProcessEnv = {}): Promise<boolean> {
  const child = spawn(process.execPath, [join(ROOT, 'node_modules', script), ...args], {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: 'inherit',
  });
  const { code, stoppedBy } = await waitFor(child);
  if (stoppedBy !== undefined) process.exit(1);
  return code === 0;
}

/** A check is not a test, so it shows in the totals only by failing. */
async function check(script: string, ...args: string[]): Promise<Result[]> {
  return (await run(script, args)) ? [] : [{ status: 'failed', name: script.replace(/\/.*/, '') }];
}

async function runTests(
  runner: string,
  read: (report: string) => Result[],
  start: (report: string) => Promise<boolean>,
): Promise<Result[]> {
  const report = join(ROOT, 'test-results', `${runner}.json`);
  rmSync(report, { force: true });
  const hasPassed = await start(report);
  const results = existsSync(report) ? read(report) : [];
  // A runner also fails outside any test: on a file that does not load, or an unhandled error.
  const isExplained = hasPassed || results.some(({ status }) => status === 'failed');
  return isExplained ? results : [...results, { status: 'failed', name: runner }];
}

async function obtainChromium(): Promise<string | undefined> {
  const found = findChromium();
  if (found !== undefined) return found;
  if (!existsSync(chromium.executablePath())) await run(PLAYWRIGHT, ['install', 'chromium']);
  return existsSync(chromium.executablePath()) ? chromium.executablePath() : undefined;
}

const chosen = process.argv.slice(2);
const unknown = chosen.find((name) => !Object.hasOwn(STEPS, name));
if (unknown !== undefined) {
  console.error(`There is no step "${unknown}". The steps: ${Object.keys(STEPS).join(', ')}.`);
  process.exit(2);
}

const results: Result[] = [];
const times: string[] = [];
for (const [name, step] of Object.entries(STEPS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  console.log(`\n── ${name}`);
  const startedAt = Date.now();
  results.push(...(await step()));
  times.push(`${name} ${Math.round((Date.now() - startedAt) / 1000)} s`);
}

const count = (wanted: Result['status']): number =>
  results.filter(({ status }) => status === wanted).length;

console.log(`\n── ${times.join(', ')}`);
for (const { status, name } of results) if (status !== 'passed') console.log(`${status}: ${name}`);
const skipped = count('skipped') > 0 ? `, ${count('skipped')} skipped` : '';
console.log(`${count('passed')} passed, ${count('failed')} failed${skipped}`);
process.exitCode = count('failed') > 0 ? 1 : 0;
