// What type-checks, builds, passes under Node, and then fails in Electron. The stand-in throws on
// the traps that depend on the order of calls.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { CONTENT_SECURITY_POLICY } from '../../../src/shared/content-security-policy.ts';
import { REPOSITORY } from '../../support/peers.ts';

const MAIN = join(REPOSITORY, 'out/main');
const read = (file: string) => readFileSync(join(MAIN, file), 'utf8');
const withoutComments = (code: string) => code.replaceAll(/^\s*(\/\*[^]*?\*\/|\/\/.*)/gm, '');

/** An entry and the chunks that it imports. */
function chunksOf(entry: string) {
  const files = new Set([entry]);
  for (const file of files) {
    for (const [, name] of read(file).matchAll(/["']\.\/([\w.-]+\.js)["']/g)) files.add(name!);
  }
  return [...files].map(read);
}

const codeOf = (...entries: string[]) => withoutComments(entries.flatMap(chunksOf).join('\n'));
const CODE = {
  main: codeOf('index.js'),
  server: codeOf('embedded-server.js', 'job-thread.js', 'checkpoint-thread.js', 'print-thread.js'),
  preload: withoutComments(read('../preload/index.cjs')),
};
const BOTH = ['main', 'server'] as const;

/** Each comes with code that falls into it, so that a pattern cannot be blind. */
const TRAPS: [trap: string, where: readonly (keyof typeof CODE)[], pattern: RegExp, bad: string][] =
  [
    ['the injected shim can collide', BOTH, /\b__(dirname|filename)\b/, 'join(__dirname)'],
    [
      'a sandbox has no Node globals',
      ['preload'],
      /\b(Buffer|setImmediate|process|__dirname)\b/,
      'Buffer.from(a)',
    ],
    [
      'the page must not get ipcRenderer',
      ['preload'],
      /ipcRenderer\s*[,})]/,
      'expose("a", ipcRenderer)',
    ],
    [
      'the updater has no named export',
      ['main'],
      /\}\s*(from|=\s*await import\()\s*"electron-updater"/,
      'import { autoUpdater } from "electron-updater"',
    ],
    [
      'the sync safeStorage is going',
      ['main'],
      /\.((en|de)cryptString|isEncryptionAvailable)\(/,
      'safeStorage.encryptString(a)',
    ],
    [
      'Linux claims encryption with no keyring',
      ['main'],
      /isAsyncEncryptionAvailable|getSelectedStorageBackend/,
      's.isAsyncEncryptionAvailable()',
    ],
    [
      'BoringSSL lacks SHA-3 and Argon2',
      BOTH,
      /["'](sha3-|shake\d)|\bargon2(Sync)?\(/i,
      'hash("sha3-256", a)',
    ],
    [
      'a fuse ends child_process.fork',
      BOTH,
      /\bfork\b[^\n]*"node:child_process"|ELECTRON_RUN_AS_NODE/,
      'import { fork } from "node:child_process"',
    ],
    [
      'a fuse ends Node’s own variables',
      BOTH,
      /NODE_(OPTIONS|EXTRA_CA_CERTS|USE_ENV_PROXY)/,
      'env.NODE_EXTRA_CA_CERTS',
    ],
    [
      'the sandbox stays on',
      ['main'],
      /no-sandbox|sandbox: false|ignore-certificate-errors/,
      'appendSwitch("no-sandbox")',
    ],
    [
      'pages do not come from file:',
      ['main'],
      /\.loadFile\(|registerSource|register\w+Protocol\(/,
      'window.loadFile(a)',
    ],
    [
      'the origin of app://ui is "null"',
      ['main'],
      /origin [!=]== (["`]app:|UI_URL)/,
      'url.origin === "app://ui"',
    ],
    ['net.fetch has a wrong response.url', ['main'], /\bresponse\.url\b/, 'use(response.url)'],
    [
      'native code stays outside the bundle',
      BOTH,
      /\.node["']/,
      'require("./better_sqlite3.node")',
    ],
    ['the clipboard is main’s alone', ['preload'], /\bclipboard\b/, 'electron.clipboard'],
  ];

test.each(TRAPS)('%s', (_trap, where, pattern, bad) => {
  expect(bad).toMatch(pattern);
  for (const part of where) expect(pattern.exec(CODE[part])?.[0]).toBeUndefined();
});

/** Whether a node awaits anything outside a function. */
function awaits(node: any): boolean {
  if (typeof node !== 'object' || node === null || /Function/.test(node.type)) return false;
  return node.type === 'AwaitExpression' || node.await === true || Object.values(node).some(awaits);
}

test('main awaits nothing at its top level, which would keep Electron from being ready', () => {
  expect(awaits(parseAst('const a = [await app.whenReady()];'))).toBe(true);
  expect(chunksOf('index.js').some((code) => awaits(parseAst(code)))).toBe(false);
});

test('Node accepts the entry that package.json names', () => {
  const check = ['--check', join(REPOSITORY, manifest.main)];
  expect(execFileSync(process.execPath, check, { encoding: 'utf8' })).toBe('');
});

test('the server turns an unhandled rejection, of which Electron only warns, into an exit', () => {
  expect(read('embedded-server.js')).toMatch(/"unhandledRejection"[^}]*process\.exit\(1\)/);
});

test('every icon that main names is there under that name, with the sharper one beside it', () => {
  const named = [...CODE.main.matchAll(/"(\w+\.(?:png|ico))"/g)].map(([, name]) => name);
  expect(named).toContain('trayTemplate.png');
  expect(readdirSync(join(MAIN, 'icons'))).toEqual(
    expect.arrayContaining([...named, 'trayTemplate@2x.png']),
  );
});

test("the page's policy lets Fluent inject styles, and nothing inject a script", () => {
  expect(CODE.main).toContain('"content-security-policy"');
  expect(CONTENT_SECURITY_POLICY).toMatch(/^default-src 'self';(?!.*(script-src|unsafe-eval))/);
  expect(CONTENT_SECURITY_POLICY).toContain("style-src 'self' 'unsafe-inline'");
});

test('an installer ships no Electron package and none of the renderer’s', () => {
  const shipped = Object.keys(manifest.dependencies);
  expect(
    shipped.filter((name) => /^(electron$|electron-builder|react|@fluentui|@nivo)/.test(name)),
  ).toEqual([]);
});
