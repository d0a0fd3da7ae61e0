import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startMs365 } from '../tests/support/ms365/stand-in.ts';
import { healthyTenant, user } from '../tests/support/ms365/tenant.ts';
import { median, type Row, RUNS } from './report.ts';

const SMALL = 5000;
const LARGE = 50_000;
/** Besides the pages and batches of users. */
const FIXED_REQUESTS = 30;
const PLATFORM = new URL('../src/scanner/platforms/ms365/platform.ts', import.meta.url).href;
/** In a process of its own, so that neither its time nor its memory is the stand-in's. */
const SCAN = `
  const { ms365 } = await import(process.argv[1]);
  const connection = { token: async () => 'token', apiUrl: process.argv[2], isAppOnly: true };
  await ms365.identify(connection);
  const start = performance.now();
  const { findings } = await ms365.scan(connection, { now: Date.now() });
  console.log(JSON.stringify({
    seconds: (performance.now() - start) / 1000,
    megabytes: process.resourceUsage().maxRSS / 1024,
    failures: findings.filter(({ verdict }) => verdict === 'fail').length,
    unknowns: findings.filter(({ verdict }) => verdict === 'unknown').length,
  }));`;
const run = promisify(execFile);

type Measures = Record<'seconds' | 'megabytes' | 'requests', number>;

/** App-only scans of all 30 rules. Every tenth user has no MFA; other verdicts end the benchmark. */
async function measure(size: number): Promise<Measures> {
  const tenant = healthyTenant();
  const added = Array.from({ length: size - tenant.users.length }, (_, index) =>
    user(`u${index}`, index % 10 === 0 ? { methods: ['password'] } : {}),
  );
  tenant.users = [...tenant.users, ...added];
  const graph = await startMs365({ tenant });
  try {
    const scans: Measures[] = [];
    while (scans.length < RUNS) {
      Object.assign(graph, { requests: [], reads: [] });
      const { stdout } = await run(process.execPath, [
        '--input-type=module',
        '-e',
        SCAN,
        PLATFORM,
        graph.url,
      ]);
      const scan = JSON.parse(stdout) as Measures & { failures: number; unknowns: number };
      if (scan.failures !== size / 10 || scan.unknowns > 0)
        throw new Error(`Wrong verdicts: ${stdout}`);
      scans.push({ ...scan, requests: graph.requests.length });
    }
    const middle = (name: keyof Measures): number => median(scans.map((scan) => scan[name]));
    return {
      seconds: middle('seconds'),
      megabytes: middle('megabytes'),
      requests: middle('requests'),
    };
  } finally {
    await graph.close();
  }
}

/** The pages of users, of their MFA and of their sign-ins, and the batches of their inbox rules. */
function mostRequests(size: number): number {
  return 2 * Math.ceil(size / 999) + size / 500 + size / 20 + FIXED_REQUESTS;
}

export async function benchMs365(): Promise<Row[]> {
  const small = await measure(SMALL);
  const large = await measure(LARGE);
  const rows = (size: number, { seconds, requests }: Measures): Row[] => {
    const work = `Microsoft 365, ${size.toLocaleString('en')} users`;
    return [
      { work: `${work}: time`, measured: seconds, unit: 's' },
      { work: `${work}: requests`, measured: requests, target: mostRequests(size) },
    ];
  };
  return [
    ...rows(SMALL, small),
    ...rows(LARGE, large),
    {
      work: 'Microsoft 365, 50,000 users: peak memory',
      measured: large.megabytes,
      unit: 'MB',
      target: 600,
    },
    {
      work: 'Microsoft 365: time for 50,000 ÷ 5,000',
      measured: large.seconds / small.seconds,
      target: 12,
    },
  ];
}
