import { join } from 'node:path';
import { findPrograms } from '../../bin/launcher/programs.js';
import { installFromConda, installOnce } from '../../bin/launcher/tools.js';

export const REPOSITORY = join(import.meta.dirname, '../..');

/** A real program that tests talk to, or the reason to give for skipping them. */
export type Peer = { path: string; missing?: undefined } | { path?: undefined; missing: string };

/** Looks in `folders`, or on PATH. */
export function findProgram(name: string, folders?: string[]) {
  return findPrograms(name, folders).at(0);
}

/** Under CI a missing peer fails the run, so that a skip can never hide a fault there. */
export function peer(name: string, path: string | undefined, installLine: string): Peer {
  if (path !== undefined) return { path };
  const missing = `${name} is missing; install it with: ${installLine}`;
  if (process.env.CI === 'true') throw new Error(missing);
  return { missing };
}

/** A program of a conda-forge package, installed into `.tools/<name>` on first use. */
export async function condaPeer(name: string, program: string, spec = name): Promise<Peer> {
  const folder = join(REPOSITORY, '.tools', name);
  const installLine = `micromamba create -y -p .tools/${name} -c conda-forge '${spec}'`;
  if (findProgram('micromamba') !== undefined) {
    await installOnce(folder, () => installFromConda(folder, spec)).catch(console.error);
  }
  const folders = ['bin', 'Scripts', 'Library/bin'].map((part) => join(folder, part));
  return peer(name, findProgram(program, folders) ?? findProgram(program), installLine);
}

/**
 * A suite's title, with the reason when it is skipped:
 * `describe.skipIf(moto.missing)(titleWith(moto, 'a scan'), …)`.
 */
export function titleWith({ missing }: Peer, title: string) {
  return missing === undefined ? title : `${title} (skipped: ${missing})`;
}
