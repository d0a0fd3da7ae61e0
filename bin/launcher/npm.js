import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { findPrograms, report, runStep } from './programs.js';

// An outer `npm install --global` or `npm pack --dry-run` hands its settings to its scripts.
const PLAIN_INSTALL = [
  '--global=false',
  '--location=user',
  '--dry-run=false',
  '--json=false',
  '--ignore-scripts=false',
  '--no-audit',
  '--no-fund',
];

/** @returns {NodeJS.ProcessEnv} An environment in which `node` means the running Node. */
export function environmentWithThisNode() {
  // Windows spells it `Path`, and a copy of the environment is case-sensitive.
  const name = Object.keys(process.env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  return { ...process.env, [name]: [dirname(process.execPath), process.env.PATH].join(delimiter) };
}

/** @returns {string} npm's script, which unlike `npm.cmd` runs without a shell. */
export function findNpm() {
  const nodeFolders = [process.execPath, ...findPrograms('node')].map((node) => dirname(node));
  const npm = [
    process.env.npm_execpath ?? '',
    ...findPrograms('npm').map((link) => realpathSync(link)),
    ...nodeFolders.flatMap((folder) => [
      join(folder, 'node_modules/npm/bin/npm-cli.js'),
      join(folder, '../lib/node_modules/npm/bin/npm-cli.js'),
    ]),
  ].find((path) => path.endsWith('npm-cli.js') && existsSync(path));
  if (npm === undefined) throw new Error('npm was not found. Install it and put it on PATH.');
  return npm;
}

/**
 * @param {string} folder
 * @param {string[]} args An installing command.
 * @param {NodeJS.ProcessEnv} [extraEnv]
 * @returns {Promise<void>}
 */
export async function runNpm(folder, args, extraEnv = {}) {
  await runStep(`npm ${args[0]}`, process.execPath, [findNpm(), ...PLAIN_INSTALL, ...args], {
    cwd: folder,
    env: { ...environmentWithThisNode(), ...extraEnv },
  });
}

/**
 * @param {string} folder Becomes a project of its own, with that one dependency.
 * @param {string} spec
 * @returns {Promise<void>}
 */
export async function installFromNpm(folder, spec) {
  report(`installing ${spec} from npm into ${folder}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }\n');
  await runNpm(folder, ['install', spec]);
}
