import { spawn } from 'node:child_process';
import { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../free-port.ts';
import { findProgram, peer } from '../peers.ts';
import { zoneFiles, type Zones } from './zones.ts';

export const nsd = peer(
  'NSD',
  findProgram('nsd') ?? findProgram('nsd', ['/usr/sbin', '/usr/local/sbin', '/opt/homebrew/sbin']),
  'apt-get install nsd',
);

function configure(folder: string, port: number, zones: Zones) {
  const sections = [...zoneFiles(zones)].map(([name, text], index) => {
    // NSD answers SERVFAIL for a zone that it could not load.
    if (text) writeFileSync(join(folder, `${index}.zone`), text);
    return `zone:\n name: "${name}"\n zonefile: "${index}.zone"`;
  });
  const server = [
    `ip-address: 127.0.0.1@${port}`,
    ...['username', 'database', 'pidfile', 'xfrdfile', 'chroot'].map((name) => `${name}: ""`),
    ...['zonesdir', 'xfrdir'].map((name) => `${name}: "${folder}"`),
    `zonelistfile: "${join(folder, 'zone.list')}"`,
    'rrl-ratelimit: 0',
    'rrl-size: 1',
  ];
  const path = join(folder, 'nsd.conf');
  const control = 'remote-control:\n control-enable: no';
  writeFileSync(path, [['server:', ...server].join('\n '), control, ...sections, ''].join('\n'));
  return path;
}

/** A real DNS server on loopback. It never asks another: every name outside `zones` is NXDOMAIN. */
export async function startDns(zones: Zones) {
  const folder = mkdtempSync(join(tmpdir(), 'parapet-dns-'));
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const child = spawn(nsd.path!, ['-d', '-c', configure(folder, port, zones)], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const exited = once(child, 'exit');
  async function close() {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  const resolver = new Resolver({ timeout: 200, tries: 1 });
  resolver.setServers([address]);
  const served = Object.keys(zones).filter((name) => zones[name] !== 'SERVFAIL');
  const answers = (name: string) => resolver.resolveSoa(name).then(Boolean, () => false);
  for (const name of ['.', ...served]) {
    for (let attempt = 0; !(await answers(name)); attempt++) {
      if (attempt === 300 || child.exitCode !== null) {
        await close();
        throw new Error(`NSD does not serve ${name}:\n${log}`);
      }
      await sleep(20);
    }
  }
  return { address, close };
}
