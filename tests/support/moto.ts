import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { AwsConnection } from '../../src/scanner/platforms/aws/connection.ts';
import { condaPeer, findProgram, type Peer } from './peers.ts';

export const MOTO_ACCOUNT = '123456789012';
export const ESTATE_REGIONS = ['us-east-1', 'eu-west-1'];

export interface Moto {
  endpoint: string;
  pid: number;
  stop: () => Promise<void>;
}

/** A right answer for the estate. The verdicts are model-labelled. */
export interface TruthRow {
  rule: string;
  resource: string;
  region: string;
  /** `none` where the rule must give no finding. */
  verdict: 'pass' | 'fail' | 'none';
}

let found: Promise<Peer> | undefined;

/** `describe.skipIf(moto.missing)(titleWith(moto, '…'), …)` */
export function ensureMoto() {
  return (found ??= condaPeer('moto', 'moto_server', 'moto=5.1'));
}

async function motoPath() {
  const moto = await ensureMoto();
  if (moto.path === undefined) throw new Error(moto.missing);
  return moto.path;
}

/** An empty AWS, on a free loopback port. */
export async function startMoto(): Promise<Moto> {
  const child = spawn(await motoPath(), ['-H', '127.0.0.1', '-p', '0'], {
    env: {
      ...process.env,
      MOTO_IAM_LOAD_MANAGED_POLICIES: 'true',
      MOTO_EC2_LOAD_DEFAULT_AMIS: 'false',
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const kill = () => void child.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(child, 'exit').finally(() => process.off('exit', kill));
  const endpoint = await new Promise<string>((resolve, reject) => {
    let log = '';
    child.stderr.on('data', function onData(chunk) {
      log += chunk;
      const address = /Running on (http:\/\/127\.0\.0\.1:\d+)\s/.exec(log)?.[1];
      if (!address) return;
      // moto logs every request, and would block on a full pipe.
      child.stderr.off('data', onData).resume();
      resolve(address);
    });
    exited.then(() => reject(new Error(`moto ended before it was ready:\n${log}`)), reject);
  });
  return {
    endpoint,
    pid: child.pid!,
    stop: async () => {
      kill();
      await exited;
    },
  };
}

/** Runs a script of `aws-estate/` with moto's own Python, which has boto3. */
async function runEstateScript(script: string, ...args: string[]) {
  const folder = dirname(await motoPath());
  const python = findProgram('python', [folder, dirname(folder)]) ?? 'python3';
  const path = join(import.meta.dirname, 'aws-estate', script);
  const env = { ...process.env, AWS_EC2_METADATA_DISABLED: 'true' };
  return promisify(execFile)(python, ['-B', path, ...args], { env });
}

/** Fills a fresh moto with a small company's account, and gives the right verdicts for 31 rules. */
export async function seedEstate(
  endpoint: string,
  { scale = 1, seed = 1 } = {},
): Promise<TruthRow[]> {
  const folder = await mkdtemp(join(tmpdir(), 'parapet-estate-'));
  try {
    const truth = join(folder, 'truth.json');
    const { stderr } = await runEstateScript(
      'seed_estate.py',
      '--endpoint',
      endpoint,
      '--scale',
      `${scale}`,
      '--seed',
      `${seed}`,
      '--truth',
      truth,
    );
    if (stderr.includes('dropped')) throw new Error(`moto does not reflect the estate:\n${stderr}`);
    return JSON.parse(await readFile(truth, 'utf8'));
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Adds, after `seedEstate`, a passing and a failing resource for most other rules. */
export async function seedExtras(endpoint: string): Promise<TruthRow[]> {
  return JSON.parse((await runEstateScript('seed_extras.py', '--endpoint', endpoint)).stdout);
}

export function motoConnection(endpoint: string, regions = ESTATE_REGIONS): AwsConnection {
  return {
    access: { type: 'keys', accessKeyId: 'testing', secretAccessKey: 'testing' },
    regions,
    endpoint,
  };
}

/** The environment for a child process that should see this AWS, and none of the developer's own. */
export function motoEnvironment(endpoint: string): NodeJS.ProcessEnv {
  const nowhere = join(tmpdir(), 'parapet-no-such-file');
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('AWS_'))),
    AWS_ENDPOINT_URL: endpoint,
    AWS_ACCESS_KEY_ID: 'testing',
    AWS_SECRET_ACCESS_KEY: 'testing',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: nowhere,
    AWS_SHARED_CREDENTIALS_FILE: nowhere,
  };
}
