import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { YOUNG_GENERATION_MB } from '../src/server/jobs/heap.ts';
import { openPlaces, type Engine } from './places.ts';
import { median, RUNS, type Row } from './report.ts';
import type { StoreFigures, StoreTask, StoreTimes } from './store-child.ts';

export function storeCommand(task: StoreTask): string[] {
  // As on the job thread. The young generation is three semi-spaces.
  return [
    `--max-semi-space-size=${YOUNG_GENERATION_MB / 3}`,
    join(import.meta.dirname, 'store-child.ts'),
    JSON.stringify(task),
  ];
}

async function runChild(engine: Engine, task: Omit<StoreTask, 'place'>): Promise<unknown> {
  await using places = await openPlaces(engine);
  const command = storeCommand({ ...task, place: await places.create() });
  return JSON.parse((await promisify(execFile)(process.execPath, command)).stdout);
}

async function timeFiveTenths(engine: Engine): Promise<StoreTimes[]> {
  const times: StoreTimes[] = [];
  while (times.length < 5)
    times.push((await runChild(engine, { assets: 10_000, mode: 'time' })) as StoreTimes);
  return times;
}

interface Run {
  tenths: StoreTimes[];
  whole: StoreFigures;
}

function growth({ tenths, whole }: Run, time: keyof StoreTimes): number {
  return whole[time] / (tenths.reduce((sum, tenth) => sum + tenth[time], 0) / tenths.length);
}

export async function benchStore(engine: Engine): Promise<Row[]> {
  const runs: Run[] = [];
  for (let run = 0; run < RUNS; run++) {
    // One tenth is shorter than the host's slow spells. Ten meet as many of them as the whole does.
    const before = await timeFiveTenths(engine);
    const whole = (await runChild(engine, { assets: 100_000, mode: 'measure' })) as StoreFigures;
    runs.push({ tenths: [...before, ...(await timeFiveTenths(engine))], whole });
  }
  const of = (pick: (run: Run) => number): number => median(runs.map(pick));
  const settled: Row[] = [
    {
      work: '  until the log is copied too',
      measured: of(({ whole }) => whole.settledSeconds),
      unit: 's',
    },
    {
      work: '    ÷ the same for 10,000',
      measured: of((run) => growth(run, 'settledSeconds')),
      target: 12,
    },
  ];
  return [
    {
      work: `${engine}: judging and storing 100,000 assets`,
      measured: of(({ whole }) => whole.seconds),
      unit: 's',
      target: 15,
      isGuide: true,
    },
    {
      work: '  ÷ the time for 10,000',
      measured: of((run) => growth(run, 'seconds')),
      target: 12,
    },
    {
      work: '  ÷ a bare insert of the same rows',
      measured: of(({ whole }) => whole.seconds / whole.bareSeconds),
      target: 4,
    },
    {
      work: '  peak memory',
      measured: of(({ whole }) => whole.megabytes),
      unit: 'MB',
      target: 600,
    },
    {
      work: '  rows that an unchanged rescan writes',
      measured: of(({ whole }) => whole.rewritten),
      target: 0,
    },
    ...(engine === 'SQLite' ? settled : []),
  ];
}
