import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { tempFolder } from '../../../tests/support/temp-folder.ts';
import { startLogs } from './logs.ts';

function setUp(dataDir = tempFolder()) {
  const printed: unknown[] = [];
  const print = (...parts: unknown[]) => void printed.push(...parts);
  const output = { error: print, warn: print, info: print };
  const logs = startLogs(dataDir, output, { fileBytes: 1000, files: 3 });
  const read = (name: string) => readFileSync(join(logs.folder, name), 'utf8');
  return { output, logs, printed, read };
}

test('keeps the newest entries, in a bounded number of bounded files', () => {
  const { output, logs, read } = setUp();
  for (let count = 1; count <= 200; count++) output.info(`entry ${count}`);
  const names = ['main.2.log', 'main.1.log', 'main.log'];
  expect(readdirSync(logs.folder).sort()).toEqual(names.toSorted());
  for (const name of names) expect(statSync(join(logs.folder, name)).size).toBeLessThan(1001);
  const kept = names.flatMap((name) => read(name).match(/\d+$/gm)!.map(Number));
  expect(kept.length).toBeGreaterThan(45);
  expect(kept).toEqual(kept.map((_, index) => 201 - kept.length + index));
});

test('a secret reaches neither a log nor the terminal, even split across chunks', async () => {
  const { output, logs, printed, read } = setUp();
  const cause = { headers: { authorization: 'Bearer planted-bearer' } };
  output.error(new Error('GET /callback?code=planted-code&state=planted-state', { cause }));
  const server = Readable.from(['refused para', 'pet_planted-session', '-token\n']);
  logs.followServer(server);
  await once(server, 'end');

  expect(read('main.log')).toContain('error Error: GET /callback?code=[hidden]&state=[hidden]');
  expect(read('server.log')).toContain('refused [hidden]');
  expect(printed).toHaveLength(2);
  expect(read('main.log') + read('server.log') + printed.join()).not.toContain('planted');
});

test('goes on when the folder is deleted, and says once when it cannot write', () => {
  const { output, logs, read } = setUp();
  output.info('first');
  rmSync(logs.folder, { recursive: true });
  output.info('second');
  expect(read('main.log')).toContain('second');

  const blocked = setUp(tempFolder({ logs: 'a file in the way' }));
  blocked.output.info('one');
  blocked.output.info('two');
  expect(blocked.printed).toEqual([expect.stringContaining('main.log cannot be written')]);
});
