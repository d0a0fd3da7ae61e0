import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { FindingRow } from '../src/cli/output/scan-report.ts';
import { sortedSet } from '../src/scanner/engine/order.ts';
import { aws } from '../src/scanner/platforms/aws/platform.ts';
import { startAwsProxy } from '../tests/support/aws-proxy.ts';
import { wrongRows } from '../tests/support/aws-verdicts.ts';
import {
  ESTATE_REGIONS,
  type Moto,
  motoConnection,
  motoEnvironment,
  seedEstate,
  startMoto,
  type TruthRow,
} from '../tests/support/moto.ts';
import { median, type Row, RUNS } from './report.ts';

const CLI = join(import.meta.dirname, '../out/main/cli.js');
const LATENCY_MS = 50;
const THROTTLED_RATE = 20;
const PRINT_PEAK_MEMORY = `data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))`;
const run = promisify(execFile);

interface Estate {
  moto: Moto;
  truth: TruthRow[];
}

async function cpuSeconds(pid: number): Promise<number> {
  if (existsSync(`/proc/${pid}/stat`)) {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
    return (Number(fields[11]) + Number(fields[12])) / 100;
  }
  const { stdout } = await run('ps', ['-o', 'time=', '-p', `${pid}`]);
  return stdout.split(':').reduce((total, part) => total * 60 + Number(part), 0);
}

/** One scan by the built command line. A wrong or unknown verdict ends the benchmark. */
async function timeScan(
  { moto, truth }: Estate,
  perSecond?: number,
): Promise<{ seconds: number; floor: number; megabytes: number; calls: string[] }> {
  const proxy = await startAwsProxy(moto.endpoint, { latencyMs: LATENCY_MS, perSecond });
  try {
    const rules = sortedSet(truth.map(({ rule }) => rule)).join();
    const command = [
      CLI,
      'scan',
      'aws',
      '--regions',
      ESTATE_REGIONS.join(),
      '--rules',
      rules,
      '--format',
      'json',
    ];
    const cpuBefore = await cpuSeconds(moto.pid);
    const start = performance.now();
    const { stdout, stderr } = await run(
      process.execPath,
      ['--import', PRINT_PEAK_MEMORY, ...command],
      { env: motoEnvironment(proxy.endpoint), maxBuffer: Infinity },
    );
    const seconds = (performance.now() - start) / 1000;
    const { findings } = JSON.parse(stdout) as { findings: FindingRow[] };
    const wrong = [
      ...wrongRows(truth, findings),
      ...findings.flatMap(({ gap }) => gap?.message ?? []),
    ];
    if (wrong.length > 0) throw new Error(`${wrong.length} wrong verdicts, such as: ${wrong[0]}`);
    return {
      seconds,
      floor: (await cpuSeconds(moto.pid)) - cpuBefore,
      megabytes: Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024,
      calls: proxy.requests.map(({ call }) => call),
    };
  } finally {
    await proxy.stop();
  }
}

async function repeat<T>(measure: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < RUNS) results.push(await measure());
  return results;
}

/** The most requests that rechecking a failing asset takes, over every rule that has one. */
async function mostRequestsToVerify({ moto }: Estate): Promise<number> {
  const proxy = await startAwsProxy(moto.endpoint);
  try {
    const connection = motoConnection(proxy.endpoint);
    const { assets, findings } = await aws.scan(connection, { now: Date.now() });
    const failing = new Map(
      findings
        .filter(({ verdict }) => verdict === 'fail')
        .map(({ rule, externalId }) => [rule, externalId]),
    );
    let most = 0;
    for (const [rule, id] of failing) {
      proxy.reset();
      const asset = assets.find(({ externalId }) => externalId === id);
      await aws.scan(connection, { now: Date.now(), rules: [rule], asset, live: true });
      most = Math.max(most, proxy.requests.length);
    }
    return most;
  } finally {
    await proxy.stop();
  }
}

export async function benchAws(): Promise<Row[]> {
  const moto = await startMoto();
  try {
    const estate = { moto, truth: await seedEstate(moto.endpoint, { scale: 10 }) };
    const scans = await repeat(() => timeScan(estate));
    const throttled = await repeat(() => timeScan(estate, THROTTLED_RATE));
    const byService = Map.groupBy(scans[0]?.calls ?? [], (call) => call.split(':')[0]);
    const leastSeconds =
      Math.max(...[...byService.values()].map(({ length }) => length)) / THROTTLED_RATE;
    const throttledSeconds = median(throttled.map(({ seconds }) => seconds));
    return [
      {
        work: 'AWS scan: wall time',
        measured: median(scans.map(({ seconds }) => seconds)),
        unit: 's',
        target: 5,
        isGuide: true,
      },
      {
        work: 'AWS scan: moto CPU time (the floor)',
        measured: median(scans.map(({ floor }) => floor)),
        unit: 's',
      },
      {
        work: 'AWS scan: time ÷ floor',
        measured: median(scans.map(({ seconds, floor }) => seconds / floor)),
        target: 1.6,
      },
      {
        work: 'AWS scan: requests',
        measured: median(scans.map(({ calls }) => calls.length)),
        target: 1250,
      },
      {
        work: 'AWS scan: peak memory',
        measured: median(scans.map(({ megabytes }) => megabytes)),
        unit: 'MB',
        target: 300,
      },
      { work: 'Throttled AWS scan: wall time', measured: throttledSeconds, unit: 's' },
      {
        work: 'Throttled AWS scan: time ÷ least possible',
        measured: throttledSeconds / leastSeconds,
        target: 1.5,
      },
      {
        work: 'Verify fix: most requests',
        measured: await mostRequestsToVerify(estate),
        target: 10,
      },
    ];
  } finally {
    await moto.stop();
  }
}
