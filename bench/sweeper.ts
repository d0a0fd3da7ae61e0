import { setTimeout as sleep } from 'node:timers/promises';
import { sweeper } from '../src/scanner/platforms/sweeper/platform.ts';
import { dialOnly } from '../tests/support/sweeper/nginx.ts';
import { startSite } from '../tests/support/sweeper/site.ts';
import { median, type Row, RUNS } from './report.ts';

const LATENCY_MS = 50;

/** A site on plain HTTP, at the usual pace. Every connection counts as a request. */
export async function benchSweeper(): Promise<Row[]> {
  const site = await startSite(({ url }, reply) => {
    void sleep(LATENCY_MS).then(() => reply.writeHead(url === '/' ? 200 : 404).end('<html>'));
  });
  const dial = dialOnly({ [site.port]: site.port });
  const seconds: number[] = [];
  let requests = 0;
  for (let run = 0; run < RUNS; run++) {
    const started = performance.now();
    await sweeper.scan(
      {
        url: site.url,
        allowsPrivate: true,
        dial: (address, port) => {
          requests += 1;
          return dial(address, port);
        },
      },
      { now: Date.now() },
    );
    seconds.push((performance.now() - started) / 1000);
  }
  await site.close();
  return [
    { work: 'Sweeper, one HTTP site: requests', measured: requests / RUNS, target: 60 },
    {
      work: 'Sweeper, one HTTP site: time',
      measured: median(seconds),
      unit: 's',
      target: 3,
      isGuide: true,
    },
  ];
}
