import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, globSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { freePort } from './free-port.ts';
import { condaPeer, findProgram, peer } from './peers.ts';

const installed =
  findProgram('initdb', globSync('/usr/lib/postgresql/*/bin')) ?? findProgram('initdb');

export const postgres = installed
  ? peer('PostgreSQL', installed, '')
  : await condaPeer('postgresql', 'initdb');

/** A cluster of its own, on loopback, in a temporary folder. */
export async function startPostgres({ isDurable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'parapet-pg-'));
  const owner = { ...unprivilegedUser(), cwd: folder };
  if (owner.uid) chownSync(folder, owner.uid, owner.gid);
  const setUp = [
    '-D',
    folder,
    '-U',
    'parapet',
    '-A',
    'trust',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  ];
  execFileSync(postgres.path!, setUp, { ...owner, stdio: 'pipe' });

  const port = await freePort();
  const settings = [
    `fsync=${isDurable ? 'on' : 'off'}`,
    'listen_addresses=127.0.0.1',
    'unix_socket_directories=',
    `port=${port}`,
  ];
  const urlOf = (name: string) => `postgres://parapet@127.0.0.1:${port}/${name}`;
  async function launch() {
    const server = spawn(
      join(dirname(postgres.path!), 'postgres'),
      ['-D', folder, ...settings.flatMap((setting) => ['-c', setting])],
      { ...owner, stdio: 'ignore' },
    );
    const exited = once(server, 'exit');
    const admin = await connectWhenUp(urlOf('postgres'));
    async function end(signal: NodeJS.Signals) {
      await admin.end();
      server.kill(signal);
      await exited;
    }
    return { admin, end };
  }
  let running = await launch();
  let made = 0;
  return {
    async createDatabase() {
      const name = `test_${++made}`;
      await running.admin.query(`create database ${name}`);
      return urlOf(name);
    },
    /** SIGQUIT is PostgreSQL's own way to crash: it comes back through recovery. */
    async crashAndRestart() {
      await running.end('SIGQUIT');
      running = await launch();
    },
    async stop() {
      await running.end('SIGINT');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** PostgreSQL will not run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return {};
  const idOf = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: idOf('-u'), gid: idOf('-g') };
}

async function connectWhenUp(url: string) {
  for (let attempt = 1; ; attempt++) {
    const client = new pg.Client(url);
    try {
      await client.connect();
      return client;
    } catch (error) {
      if (attempt === 300) throw error;
      await sleep(100);
    }
  }
}
