import { parentPort, workerData } from 'node:worker_threads';
import { followNetworkSettings } from '../../scanner/network/network.ts';
import { createProxyAsker } from '../../shared/proxy-questions.ts';
import { readConfig } from '../config.ts';
import { createCore } from '../core.ts';
import { openDatabase } from '../db/open.ts';
import { createLog } from '../log.ts';
import { startRunner } from './runner.ts';
import type { JobThreadCommand, JobThreadData, JobThreadReport } from './threaded-jobs.ts';

const setup = workerData as JobThreadData;
const config = readConfig(process.env);
const log = createLog(config.logLevel);
const database = await openDatabase(setup, log);
const report = (message: JobThreadReport): void => parentPort?.postMessage(message);
const proxies = createProxyAsker((question) => report({ question }));
await followNetworkSettings(setup.hasSystemProxy ? proxies.ask : undefined);
let { reach } = setup;
const announce = (userIds: readonly string[]): void => report({ announce: userIds });
const core = createCore(
  { database, log, announce, vaultKey: setup.vaultKey, reach: () => reach },
  config,
);
const turns = setup.databaseUrl
  ? await (await import('./boss-turns.ts')).bossTurns(core, setup.databaseUrl)
  : undefined;
const runner = startRunner(core, report, turns);

async function stop(): Promise<void> {
  await runner.stop();
  await database.close();
  // Ends only this thread, without waiting for a provider's idle connections.
  process.exit(0);
}

parentPort?.on('message', (command: JobThreadCommand) => {
  if (command === 'wake') runner.wake();
  else if (command === 'stop') void stop();
  else if ('reach' in command) reach = command.reach;
  else proxies.hear(command);
});
