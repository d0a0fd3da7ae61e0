import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { NO_PROVIDERS, NOWHERE } from './no-providers.ts';
import { REPOSITORY } from './peers.ts';

export const BUILT_CLI = join(REPOSITORY, 'out/main/cli.js');
export const LAUNCHER = join(REPOSITORY, 'bin/parapet.js');

/** The environment for any Parapet under test: no display, and none of the developer's own AWS. */
export function isolatedEnv(dataDir: string, extra: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) =>
      !/^(AWS_|PARAPET_|DISPLAY$|WAYLAND_DISPLAY$|ELECTRON_RUN_AS_NODE$|npm_|FORCE_COLOR$)/.test(
        name,
      ),
  );
  return {
    ...Object.fromEntries(inherited),
    AWS_ACCESS_KEY_ID: 'testing',
    AWS_SECRET_ACCESS_KEY: 'testing',
    AWS_ENDPOINT_URL: NOWHERE,
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: join(dataDir, 'no-aws-config'),
    AWS_SHARED_CREDENTIALS_FILE: join(dataDir, 'no-aws-credentials'),
    ...NO_PROVIDERS,
    PARAPET_DATA_DIR: dataDir,
    // macOS and Windows count as having no display when they are reached over SSH.
    SSH_CONNECTION: 'test',
    ...extra,
  };
}

export type BrowserServer = Awaited<ReturnType<typeof startBrowserServer>>;

/** Runs a command until it prints that Parapet is ready. */
export async function startBrowserServer(command: string[], env: NodeJS.ProcessEnv, cwd?: string) {
  const child = spawn(command[0]!, command.slice(1), {
    env,
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(child, 'exit');
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));

  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const printed = /^Parapet(?:'s worker)? is ready at (\S+)$/.exec(line)?.[1];
      if (printed) resolve(printed);
    });
    child.on('close', () => reject(new Error(`Parapet ended before it was ready:\n${stderr}`)));
  });

  return {
    /** As printed: with the set-up code, until the first account exists. */
    url,
    origin: new URL(url).origin,
    stderr: () => stderr,
    limitFileSize: (bytes: string) =>
      execFileSync('prlimit', [`--pid=${child.pid}`, `--fsize=${bytes}:`]),
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      const [code] = await exited;
      return code as number | null;
    },
  };
}
