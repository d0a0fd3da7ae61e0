import { parentPort, workerData } from 'node:worker_threads';
import { followNetworkSettings } from '../../scanner/network/network.ts';
import { createProxyAsker } from '../../shared/proxy-questions.ts';
import { openDatabase } from '../db/open.ts';
import { createLog } from '../log.ts';
import { createVault } from '../vault.ts';
import { startRunner } from './runner.ts';
import type { JobThreadCommand, JobThreadData, JobThreadReport } from './threaded-jobs.ts';

const setup = workerData as JobThreadData;
const log = createLog(setup.logLevel);
const database = await openDatabase(setup, log);
const report = (message: JobThreadReport): void => parentPort?.postMessage(message);
const proxies = createProxyAsker((question) => report({ question }));
await followNetworkSettings(setup.hasSystemProxy ? proxies.ask : undefined);
const runner = startRunner(
  {
    database,
    log,
    vault: createVault(setup.vaultKey),
    now: Date.now,
    plans: setup.plans,
    endpoints: setup.endpoints,
    announce: (userIds) => report({ announce: userIds }),
  },
  report,
);

async function stop(): Promise<void> {
  await runner.stop();
  await database.close();
  // Ends only this thread, without waiting for a provider's idle connections.
  process.exit(0);
}

parentPort?.on('message', (command: JobThreadCommand) => {
  if (command === 'wake') runner.wake();
  else if (command === 'stop') void stop();
  else proxies.hear(command);
});
