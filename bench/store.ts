import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { YOUNG_GENERATION_MB } from '../src/server/jobs/heap.ts';
import { openPlaces, type Engine } from './places.ts';
import { median, RUNS, type Row } from './report.ts';
import type { StoreFigures, StoreTask } from './store-child.ts';

export function storeCommand(task: StoreTask): string[] {
  // As on the job thread. The young generation is three semi-spaces.
  return [
    `--max-semi-space-size=${YOUNG_GENERATION_MB / 3}`,
    join(import.meta.dirname, 'store-child.ts'),
    JSON.stringify(task),
  ];
}

export async function benchStore(engine: Engine): Promise<Row[]> {
  const runs: Record<'tenth' | 'whole', StoreFigures>[] = [];
  for (let run = 0; run < RUNS; run++) {
    await using places = await openPlaces(engine);
    const measure = async (assets: number): Promise<StoreFigures> => {
      const command = storeCommand({ place: await places.create(), assets, mode: 'measure' });
      return JSON.parse(
        (await promisify(execFile)(process.execPath, command)).stdout,
      ) as StoreFigures;
    };
    runs.push({ tenth: await measure(10_000), whole: await measure(100_000) });
  }
  const of = (pick: (run: (typeof runs)[number]) => number): number => median(runs.map(pick));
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
      measured: of(({ whole, tenth }) => whole.seconds / tenth.seconds),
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
  ];
}
