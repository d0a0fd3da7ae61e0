import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { visitSample } from '../src/shared/contract/sample.ts';
import { findChromium } from '../tests/support/chromium.ts';
import { httpCaller } from '../tests/support/http-caller.ts';
import { openPlaces } from './places.ts';
import { median, RUNS, type Row } from './report.ts';

/** From starting the built server on the sample's data to its dashboard, in a browser that is open. */
export async function benchStart(): Promise<Row[]> {
  await using places = await openPlaces('SQLite');
  const place = await places.create();
  const first = await places.start(place, ['serve']);
  const { token } = await httpCaller(() => first.origin).call(visitSample, {});
  await first.stop();
  await using browser = await chromium.launch({ executablePath: findChromium() });
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage({ extraHTTPHeaders: { authorization: `Bearer ${token}` } });
    const start = performance.now();
    const server = await places.start(place, ['serve']);
    await page.goto(`${server.origin}/dashboard`, { waitUntil: 'commit' });
    const shown = await page.waitForFunction(
      () =>
        document.querySelector('main')?.textContent.includes('Open opportunities') &&
        performance
          .getEntriesByType('resource')
          .filter(({ name }) => name.endsWith('.js'))
          .map(({ name }) => name),
    );
    const seconds = (performance.now() - start) / 1000;
    let bytes = 0;
    for (const url of (await shown.jsonValue()) || [])
      bytes += gzipSync(await (await fetch(url)).bytes()).length;
    runs.push({ seconds, kilobytes: bytes / 1000 });
    await page.close();
    await server.stop();
  }
  return [
    {
      work: 'Start to dashboard',
      measured: median(runs.map(({ seconds }) => seconds)),
      unit: 's',
      target: 2,
      isGuide: true,
    },
    {
      work: '  JavaScript loaded by then, gzipped',
      measured: median(runs.map(({ kilobytes }) => kilobytes)),
      unit: 'KB',
      target: 500,
    },
  ];
}
