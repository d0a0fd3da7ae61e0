import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { loadKeytar } from '../../src/main/secrets/keytar.ts';
import { findProgram, peer } from './peers.ts';

const PASSWORD = 'keyring-password';
const INSTALL_LINE = 'apt-get install gnome-keyring dbus-x11 libsecret-1-dev && npm ci';

/** gnome-keyring, which is of use only if keytar could be built against it. */
export const keyring = peer(
  'gnome-keyring with keytar',
  findProgram('dbus-daemon') && hasKeytar() ? findProgram('gnome-keyring-daemon') : undefined,
  INSTALL_LINE,
);

function hasKeytar() {
  try {
    return Boolean(loadKeytar());
  } catch {
    return false;
  }
}

// With no service folders, nothing starts on demand: above all no prompt on the developer's screen.
const busConfig = (socket: string) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${socket}</listen>
  <policy context="default">
    <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
  </policy>
</busconfig>`;

export type Keyring = Awaited<ReturnType<typeof startKeyring>>;

/** A real keyring on a bus of its own, so that tests never touch the developer's. */
export async function startKeyring() {
  const home = await mkdtemp(join(tmpdir(), 'keyring-'));
  await writeFile(join(home, 'bus.conf'), busConfig(join(home, 'bus')));
  const bus = spawn('dbus-daemon', [`--config-file=${home}/bus.conf`, '--print-address'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [address] = await once(createInterface(bus.stdout), 'line');
  const env = { DBUS_SESSION_BUS_ADDRESS: address as string };
  const ownEnv = { ...env, PATH: process.env.PATH, HOME: home, XDG_RUNTIME_DIR: home };

  const callSecrets = (path: string, method: string, ...args: string[]) =>
    promisify(execFile)(
      'dbus-send',
      ['--session', '--print-reply', '--dest=org.freedesktop.secrets', path, method, ...args],
      { env: ownEnv },
    );
  const LOGIN = '/org/freedesktop/secrets/collection/login';
  const isUnlocked = () =>
    callSecrets(
      LOGIN,
      'org.freedesktop.DBus.Properties.Get',
      'string:org.freedesktop.Secret.Collection',
      'string:Locked',
    ).then(
      ({ stdout }) => stdout.includes('boolean false'),
      () => false,
    );

  async function startDaemon() {
    const child = spawn(keyring.path!, ['--foreground', '--unlock', '--components=secrets'], {
      env: ownEnv,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    const exited = once(child, 'exit');
    child.stdin.end(PASSWORD);
    for (let attempt = 0; !(await isUnlocked()); attempt += 1) {
      if (attempt === 200) throw new Error('gnome-keyring did not start.');
      await sleep(50);
    }
    return () => child.kill() && exited;
  }

  let stopDaemon = await startDaemon();
  return {
    /** Makes a process use this keyring. */
    env,
    lock: () =>
      callSecrets(
        '/org/freedesktop/secrets',
        'org.freedesktop.Secret.Service.Lock',
        `array:objpath:${LOGIN}`,
      ),
    async unlock() {
      await stopDaemon();
      stopDaemon = await startDaemon();
    },
    /** As when the user deletes their keyring, and the system makes a new one. */
    async empty() {
      await stopDaemon();
      await rm(join(home, '.local/share/keyrings'), { recursive: true });
      stopDaemon = await startDaemon();
    },
    /** Parapet's entries, by name. */
    async entries(): Promise<Record<string, string>> {
      const script = `require('keytar').findCredentials('Parapet').then((all) => console.log(JSON.stringify(all)))`;
      const { stdout } = await promisify(execFile)(process.execPath, ['--eval', script], {
        env: ownEnv,
        cwd: import.meta.dirname,
      });
      return Object.fromEntries(
        JSON.parse(stdout).map(({ account, password }: any) => [account.split(' ')[0], password]),
      );
    },
    async stop() {
      await stopDaemon();
      bus.kill();
      await rm(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
