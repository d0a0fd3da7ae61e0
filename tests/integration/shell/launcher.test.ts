import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { findNpm } from '../../../bin/launcher/npm.js';
import { REPOSITORY } from '../../support/peers.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const CLI = `
  const [command, argument] = process.argv.slice(2);
  if (command === 'exit') process.exitCode = Number(argument);
  if (command === 'echo') console.log(argument);
  if (command === 'wait') {
    const timer = setTimeout(() => {}, 60_000);
    if (argument === 'briefly') setTimeout(() => { console.log('still here'); process.exit(); }, 1_500);
    if (argument === 'tidily') process.on('SIGTERM', () => { console.log('tidied'); clearTimeout(timer); });
    console.log('waiting');
  }`;

const BUILDER = `
  const fs = require('node:fs');
  console.log('noise from the build');
  if (fs.existsSync('src/broken')) process.exit(1);
  fs.mkdirSync('out/main', { recursive: true });
  fs.copyFileSync('src/cli.js', 'out/main/cli.js');
  fs.appendFileSync('builds', '.');`;

// Only the first process: the one that it starts must be seen for the Node it is.
const PRETEND_OLD = `if (!process.channel) Object.defineProperty(process, 'version', { value: 'v20.0.0' });`;

const env = { ...process.env, npm_config_offline: 'true' };

/** The real launcher and npm, around a project that needs no registry and builds at once. */
async function freshCheckout() {
  const root = tempFolder({
    'package.json': JSON.stringify({
      name: 'tiny',
      type: 'module',
      scripts: { prepare: 'node bin/prepare.js', start: 'node bin/parapet.js' },
      devDependencies: { 'electron-vite': 'file:builder' },
    }),
    'builder/package.json': '{ "name": "electron-vite", "version": "1.0.0" }',
    'builder/bin/electron-vite.js': BUILDER,
    'extra/package.json': '{ "name": "extra", "version": "1.0.0" }',
    'electron.vite.config.ts': '',
    'src/cli.js': CLI,
    'old.js': PRETEND_OLD,
  });
  cpSync(join(REPOSITORY, 'bin'), join(root, 'bin'), { recursive: true });
  const node = (...args: string[]) =>
    promisify(execFile)(process.execPath, args, { cwd: root, env });
  const npm = (...args: string[]) => node(findNpm(), ...args);
  await npm('install', '--package-lock-only', '--ignore-scripts');
  return {
    root,
    node,
    npm,
    parapet: (...args: string[]) => node('bin/parapet.js', ...args),
    builds: () => readFileSync(join(root, 'builds'), 'utf8').length,
  };
}

test('sets up once for several commands at a time, and keeps stdout for the command', async () => {
  const { parapet, builds } = await freshCheckout();
  const runs = await Promise.all(['a', 'b c', '$d'].map((text) => parapet('echo', text)));
  expect(runs.map(({ stdout }) => stdout)).toEqual(['a\n', 'b c\n', '$d\n']);
  expect(runs.filter(({ stderr }) => stderr.includes('npm ci'))).toHaveLength(1);
  expect(builds()).toBe(1);
  expect(await parapet('echo', 'again')).toEqual({ stdout: 'again\n', stderr: '' });
});

test('builds again for a changed source or a failed build, but not for a test', async () => {
  const { root, parapet, builds } = await freshCheckout();
  await parapet();
  writeFileSync(join(root, 'src/cli.test.ts'), '');
  await parapet();
  expect(builds()).toBe(1);

  writeFileSync(join(root, 'src/broken'), '');
  await expect(parapet('echo', 'stale')).rejects.toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('The build failed'),
  });
  rmSync(join(root, 'src/broken'));
  appendFileSync(join(root, 'src/cli.js'), 'console.log("edited");');
  expect((await parapet()).stdout).toBe('edited\n');
});

test("accepts the developer's own installs, and adds only what the lockfile gained", async () => {
  const { root, npm, parapet } = await freshCheckout();
  await npm('ci');
  expect((await parapet()).stderr).toBe('');

  const sentinel = join(root, 'node_modules/.sentinel');
  writeFileSync(sentinel, '');
  await npm('install', './extra', '--package-lock-only', '--ignore-scripts');
  expect((await parapet()).stderr).toContain('npm install');
  expect([sentinel, join(root, 'node_modules/extra')].map(existsSync)).toEqual([true, true]);

  await npm('uninstall', 'extra');
  expect((await parapet()).stderr).not.toContain('installing');
});

test('installs from nothing after an install that was cut short', async () => {
  const { root, parapet } = await freshCheckout();
  await parapet();
  writeFileSync(join(root, '.tools/node_modules.incomplete'), '');
  expect((await parapet()).stderr).toContain('npm ci');
});

describe.skipIf(process.platform === 'win32')('started by an old Node', () => {
  const onOldNode = (root: string) => [
    `--import=${pathToFileURL(join(root, 'old.js')).href}`,
    'bin/parapet.js',
  ];

  /** Resolves once every process that held the command's stdout has gone. */
  async function signalWhileWaiting(root: string, args: string[], signal: NodeJS.Signals) {
    const child = spawn(process.execPath, args, { cwd: root, env });
    const lines: string[] = [];
    createInterface(child.stdout).on('line', (line) => {
      lines.push(line);
      if (line === 'waiting') child.kill(signal);
    });
    const [code, endedBy] = await once(child, 'close');
    return { code, signal: endedBy, last: lines.at(-1) };
  }

  test("keeps running when a user's own npm script has left it in the background", async () => {
    const { root, parapet } = await freshCheckout();
    await parapet();
    const script = `"${process.execPath}" "${onOldNode(root).join('" "')}" wait briefly & sleep 1`;
    const { stdout } = await promisify(execFile)('sh', ['-c', script], {
      cwd: root,
      env: { ...env, npm_lifecycle_event: 'dev', npm_lifecycle_script: 'parapet serve &' },
    });
    expect(stdout).toBe('waiting\nstill here\n');
  });

  test('passes on exit codes and signals, and leaves no orphan', async () => {
    const { root, node } = await freshCheckout();
    await expect(node(...onOldNode(root), 'exit', '1')).rejects.toMatchObject({ code: 1 });

    const wait = (signal: NodeJS.Signals, ...how: string[]) =>
      signalWhileWaiting(root, [...onOldNode(root), 'wait', ...how], signal);
    expect(await wait('SIGTERM', 'tidily')).toEqual({ code: 0, signal: null, last: 'tidied' });
    expect(await wait('SIGINT')).toEqual({ code: null, signal: 'SIGINT', last: 'waiting' });
    expect(await wait('SIGKILL', 'tidily')).toMatchObject({ signal: 'SIGKILL', last: 'tidied' });

    const throughNpm = [findNpm(), 'start', '--', 'wait', 'tidily'];
    expect(await signalWhileWaiting(root, throughNpm, 'SIGTERM')).toMatchObject({ last: 'tidied' });
  });
});
