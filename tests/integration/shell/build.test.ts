import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { findNpm } from '../../../bin/launcher/npm.js';
import manifest from '../../../package.json' with { type: 'json' };
import { REPOSITORY } from '../../support/peers.ts';

const OUT = join(REPOSITORY, 'out');
const read = (file: string) => readFileSync(join(OUT, file), 'utf8');

/** The packages that a built entry loads, by following its chunks. Parsing checks their syntax. */
function packagesOf(entry: string, kinds: RegExp) {
  const files = new Set([entry]);
  const packages = new Set<string>();
  for (const file of files) {
    JSON.stringify(parseAst(read(`main/${file}`)), (_, node) => {
      const source = kinds.test(node?.type) ? node.source?.value : undefined;
      if (source?.startsWith('./')) files.add(source.slice(2));
      else if (source && !isBuiltin(source)) packages.add(/^(@[^/]+\/)?[^/]+/.exec(source)![0]);
      return typeof node === 'bigint' ? null : node;
    });
  }
  return [...packages].sort();
}

const AT_START = /^(Import|Export\w+)Declaration$/;
const EVER = /^(Import|Export)/;

test.each(['cli.js', 'embedded-server.js', 'job-thread.js', 'checkpoint-thread.js'])(
  '%s needs only packages that an installed copy has, and not Electron',
  (entry) => {
    const packages = packagesOf(entry, EVER);
    expect(packages).toContain('better-sqlite3');
    expect(Object.keys(manifest.dependencies)).toEqual(expect.arrayContaining(packages));
  },
);

test('the main process loads neither the server nor the scanner', () => {
  expect(packagesOf('index.js', EVER)).toEqual([
    'better-sqlite3',
    'electron',
    'electron-updater',
    'zod',
  ]);
});

test.each(['cli.js', 'embedded-server.js'])('%s starts without an AWS client', (entry) => {
  expect(packagesOf(entry, AT_START).filter((name) => name.includes('/client-'))).toEqual([]);
});

test('undici and electron-updater load only when they are needed', () => {
  const atStart = ['index.js', 'cli.js'].flatMap((entry) => packagesOf(entry, AT_START));
  expect(atStart.filter((name) => ['undici', 'electron-updater'].includes(name))).toEqual([]);
});

test('the preload is one CommonJS file that requires only electron', () => {
  expect(readdirSync(join(OUT, 'preload'))).toEqual(['index.cjs']);
  expect(read('preload/index.cjs').match(/\b(require|import)\b[^;]*/g)).toEqual([
    'require("electron")',
  ]);
});

test('the page names its files from the root, so that any route can load it', () => {
  const page = read('renderer/index.html');
  const files = [...page.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, path]) => path!);
  expect(files).toContainEqual(expect.stringMatching(/\.js$/));
  const isServed = (path: string) =>
    path.startsWith('/') && existsSync(join(OUT, 'renderer', path));
  expect(files.filter((path) => !isServed(path))).toEqual([]);
  expect(page).not.toMatch(/<script(?![^>]* src=)/);
});

test('the package holds the launcher and the build, and no source or test', () => {
  const pack = [findNpm(), 'pack', '--dry-run', '--json', '--ignore-scripts'];
  const listing = execFileSync(process.execPath, pack, { cwd: REPOSITORY, stdio: 'pipe' });
  const paths: string[] = JSON.parse(listing.toString())[0].files.map(({ path }: any) => path);
  expect(paths).toEqual(
    expect.arrayContaining([
      manifest.bin.parapet,
      manifest.main,
      'out/main/icons/tray.png',
      'out/preload/index.cjs',
      'out/renderer/index.html',
    ]),
  );
  expect(paths.filter((path) => /\.tsx?$|^build\//.test(path))).toEqual([]);
});
