import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { tempFolder } from '../../tests/support/temp-folder.ts';
import { installOnce, isInstalled } from './tools.js';

const installer = (folder: string, file: string) =>
  vi.fn(async () => {
    mkdirSync(folder);
    await sleep(20);
    writeFileSync(join(folder, file), '');
  });

test('installs once however many ask together', async () => {
  const folder = join(tempFolder(), 'tool');
  const install = installer(folder, 'program');
  const seen = await Promise.all(
    [1, 2, 3].map(() => installOnce(folder, install).then(() => readdirSync(folder))),
  );
  expect(seen).toEqual([['program'], ['program'], ['program']]);
  expect(install).toHaveBeenCalledOnce();
});

test('starts again from nothing after an install that broke off', async () => {
  const folder = join(tempFolder(), 'tool');
  const broken = () => installer(folder, 'half')().then(() => Promise.reject(new Error('cut')));
  await expect(installOnce(folder, broken)).rejects.toThrow('cut');
  expect(isInstalled(folder)).toBe(false);
  await installOnce(folder, installer(folder, 'whole'));
  expect(readdirSync(folder)).toEqual(['whole']);
});

test.each([
  ['has ended', () => spawnSync(process.execPath, ['--version']).pid, 0],
  ['has long been silent', () => process.pid, 120_000],
])('takes over the lock of a process that %s', async (_, holder, age) => {
  const parent = tempFolder({ 'tool.lock': String(holder()) });
  const then = new Date(Date.now() - age);
  utimesSync(join(parent, 'tool.lock'), then, then);
  await installOnce(join(parent, 'tool'), installer(join(parent, 'tool'), 'program'));
  expect(readdirSync(parent)).toEqual(['tool']);
});
