import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listAssets } from '../src/shared/contract/assets.ts';
import { getChangeSummary, listChanges } from '../src/shared/contract/changes.ts';
import { getCompany } from '../src/shared/contract/company.ts';
import { getDashboard } from '../src/shared/contract/dashboard.ts';
import { getFixPlan } from '../src/shared/contract/fix-plan.ts';
import { listOpportunities } from '../src/shared/contract/opportunities.ts';
import { listClients, listPortfolioRules } from '../src/shared/contract/portfolio.ts';
import { COMPANY_HEADER } from '../src/shared/contract/route.ts';
import { DAY, dayOf } from '../src/shared/domain/time.ts';
import { BUILT_CLI, isolatedEnv, startBrowserServer } from '../tests/support/browser-server.ts';
import { CLIENTS, seedPortfolio, type Portfolio } from './portfolio-data.ts';
import { timeSwitches } from './portfolio-switch.ts';
import { median, type Row, RUNS } from './report.ts';

const CLI = process.env.PARAPET_BENCH_CLI ?? BUILT_CLI;
const SIZES = [
  { findings: 100_000, largestAssets: 10_000 },
  { findings: 1_000_000, largestAssets: 100_000 },
];
const WARM_UP = 10;
const REQUESTS = 100;

const LAST_MONTH = `from=${dayOf(Date.now() - 31 * DAY)}`;

const CALLS = [
  { work: `Portfolio of ${CLIENTS} clients`, path: listClients.path },
  { work: 'Portfolio by rule', path: listPortfolioRules.path },
  { work: 'Switch: the company', path: getCompany.path, isInClient: true },
  { work: 'Switch: its dashboard', path: getDashboard.path, isInClient: true },
  { work: 'Switch: its opportunities', path: listOpportunities.path, isInClient: true },
  { work: 'Fix plan', path: getFixPlan.path, isInClient: true },
  { work: 'Changes: counts', path: `${getChangeSummary.path}?${LAST_MONTH}`, isInClient: true },
  { work: 'Changes: a page', path: `${listChanges.path}?limit=25&${LAST_MONTH}`, isInClient: true },
  ...Object.entries({
    'the first page': '',
    'search, few matches': '&search=bucket-1',
    'search, every asset matches': '&search=bench',
    'search, no match': '&search=nothing-like-it',
    'by type and region': '&type=bucket&region=us-east-1',
  }).map(([work, query]) => ({
    work: `Assets: ${work}`,
    path: `${listAssets.path}?limit=25${query}`,
    isInClient: true,
  })),
];

type Call = (typeof CALLS)[number];
type Served = Portfolio & { origin: string };

async function timeCall(
  { origin, token, clients }: Served,
  { path, isInClient }: Call,
): Promise<number> {
  const headers = {
    authorization: `Bearer ${token}`,
    ...(isInClient && { [COMPANY_HEADER]: clients[0]?.id }),
  };
  const start = performance.now();
  const response = await fetch(origin + path, { headers });
  const body = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${body}`);
  return performance.now() - start;
}

function p95(times: number[]): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] ?? Number.NaN;
}

/** The two servers are asked in turn, so that the machine's noise falls on both alike. */
async function compare(tenth: Served, whole: Served, call: Call): Promise<Row[]> {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const [small, large]: [number[], number[]] = [[], []];
    for (let request = 0; request < WARM_UP + REQUESTS; request++) {
      small.push(await timeCall(tenth, call));
      large.push(await timeCall(whole, call));
    }
    const time = p95(large.slice(WARM_UP));
    runs.push({ time, ratio: time / p95(small.slice(WARM_UP)) });
  }
  return [
    {
      work: `${call.work}, p95`,
      measured: median(runs.map(({ time }) => time)),
      unit: 'ms',
      target: 50,
      isGuide: true,
    },
    {
      work: '  ÷ its p95 at a tenth of the data',
      measured: median(runs.map(({ ratio }) => ratio)),
      target: 2,
    },
  ];
}

export async function benchPortfolio(): Promise<Row[]> {
  const folder = await mkdtemp(join(tmpdir(), 'parapet-bench-'));
  const stops = [];
  try {
    const served: Served[] = [];
    for (const size of SIZES) {
      console.error(`Storing ${size.findings.toLocaleString('en-US')} findings…`);
      const dataDir = join(folder, String(size.findings));
      const portfolio = await seedPortfolio(dataDir, size);
      const command = [process.execPath, CLI, 'serve', '--port', '0', '--data-dir', dataDir];
      const server = await startBrowserServer(command, isolatedEnv(dataDir));
      stops.push(() => server.stop());
      served.push({ ...portfolio, origin: server.origin });
    }
    const [tenth, whole] = served;
    if (!tenth || !whole) throw new Error('Both sizes are needed.');
    console.error('Calling both servers…');
    const rows = [];
    for (const call of CALLS) rows.push(...(await compare(tenth, whole, call)));
    const paints = [];
    for (let run = 0; run < RUNS; run++) paints.push(await timeSwitches(whole.origin, whole));
    const work = 'Switch: to paint, from the cache';
    return [...rows, { work, measured: median(paints), unit: 'ms', target: 100, isGuide: true }];
  } finally {
    await Promise.all(stops.map((stop) => stop()));
    await rm(folder, { recursive: true, force: true });
  }
}
