import { parentPort, workerData } from 'node:worker_threads';
import { openDatabase } from '../db/open.ts';
import { createLog } from '../log.ts';
import { createVault } from '../vault.ts';
import { startRunner } from './runner.ts';
import type { JobThreadCommand, JobThreadReport, JobThreadSetup } from './threaded-jobs.ts';

const setup = workerData as JobThreadSetup;
const log = createLog(setup.logLevel);
const database = await openDatabase(setup, log);
const report = (message: JobThreadReport): void => parentPort?.postMessage(message);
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
  else void stop();
});
