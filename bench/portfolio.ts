import type { DatabasePlace } from '../src/server/db/open.ts';
import { CALLS, p95, timeCall, WARM_UP, type Call, type Served } from './calls.ts';
import { openPlaces, type Engine, type Places } from './places.ts';
import { seedPortfolio } from './portfolio-data.ts';
import { timeSwitches } from './portfolio-switch.ts';
import { median, type Row, RUNS } from './report.ts';
import { whilePolling, whileStoring } from './under-load.ts';

const REQUESTS = 100;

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

async function serve(places: Places, findings: number): Promise<Served & { place: DatabasePlace }> {
  console.error(`Storing ${findings.toLocaleString('en-US')} findings…`);
  const place = await places.create();
  const portfolio = await seedPortfolio(place, { findings, largestAssets: findings / 10 });
  return { ...portfolio, place, origin: (await places.start(place, ['serve'])).origin };
}

export async function benchPortfolio(engine: Engine): Promise<Row[]> {
  await using places = await openPlaces(engine);
  const tenth = await serve(places, 100_000);
  const whole = await serve(places, 1_000_000);
  console.error('Calling both servers…');
  const rows: Row[] = [];
  for (const call of CALLS) rows.push(...(await compare(tenth, whole, call)));
  console.error('Switching company in Chromium…');
  const paints = [];
  for (let run = 0; run < RUNS; run++) paints.push(await timeSwitches(whole.origin, whole));
  rows.push({
    work: 'Switching company: to paint, from the cache',
    measured: median(paints),
    unit: 'ms',
    target: 100,
    isGuide: true,
  });
  console.error('Calling under load…');
  rows.push(await whileStoring(whole, whole.place));
  return rows.map((row) =>
    row.work.startsWith(' ') ? row : { ...row, work: `${engine}: ${row.work}` },
  );
}

export async function benchPolls(): Promise<Row[]> {
  await using places = await openPlaces('PostgreSQL');
  const calm = await serve(places, 100_000);
  const { origin } = await places.start(calm.place, ['serve']);
  return [await whilePolling(calm, { ...calm, origin }, calm.place)];
}
