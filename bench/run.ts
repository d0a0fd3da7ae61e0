import { availableParallelism, cpus, loadavg } from 'node:os';
import { benchAws } from './aws.ts';
import { benchImport } from './import.ts';
import { benchMs365 } from './ms365.ts';
import { benchPeople } from './people.ts';
import { benchPolls, benchPortfolio } from './portfolio.ts';
import { isMissed, report, type Row, RUNS } from './report.ts';
import { benchStart } from './start.ts';
import { benchStore } from './store.ts';
import { benchSweeper } from './sweeper.ts';
import { benchSync } from './sync.ts';
import { benchWorkers } from './workers.ts';

const BENCHMARKS: Record<string, () => Promise<Row[]>> = {
  aws: benchAws,
  import: () => benchImport(),
  ms365: benchMs365,
  people: benchPeople,
  polls: benchPolls,
  portfolio: () => benchPortfolio('SQLite'),
  'portfolio-postgres': () => benchPortfolio('PostgreSQL'),
  start: benchStart,
  store: () => benchStore('SQLite'),
  'store-postgres': () => benchStore('PostgreSQL'),
  sweeper: benchSweeper,
  sync: benchSync,
  workers: benchWorkers,
};

const asked = process.argv.slice(2);
const rows: Row[] = [];
console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}, Node ${process.version}`,
);
for (const name of asked.length > 0 ? asked : Object.keys(BENCHMARKS)) {
  const benchmark = BENCHMARKS[name];
  if (!benchmark)
    throw new Error(
      `There is no benchmark named ${name}. Choose from ${Object.keys(BENCHMARKS).join(', ')}.`,
    );
  console.error(`Measuring ${name}, ${RUNS} runs of each…`);
  rows.push(...(await benchmark()));
}
console.log(report(rows));
if (rows.some((row) => isMissed(row) && !row.isGuide)) process.exitCode = 1;
