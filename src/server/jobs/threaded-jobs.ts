import { Worker } from 'node:worker_threads';
import type { Endpoints, Plans } from '../config.ts';
import type { DatabasePlace } from '../db/open.ts';
import { jobThreadFile } from '../package-files.ts';
import type { Core } from '../services.ts';
import type { Jobs, ProgressReport } from './jobs.ts';
import { createProgressBoard } from './progress-board.ts';

export interface JobThreadSetup extends DatabasePlace {
  vaultKey: Uint8Array;
  logLevel: string;
  plans: Plans;
  endpoints: Endpoints;
}

export type JobThreadCommand = 'wake' | 'stop';

export type JobThreadReport = ProgressReport | { announce: readonly string[] };

const RESTART_AFTER_MS = 2000;

/** Runs jobs on a thread of their own, so that judging and storing never hold up a request. */
export function startThreadedJobs(
  setup: JobThreadSetup,
  { log, announce }: Pick<Core, 'log' | 'announce'>,
): Jobs {
  const board = createProgressBoard();
  let thread: Worker | undefined;
  let exited = Promise.resolve();
  let restart: NodeJS.Timeout | undefined;
  let isStopped = false;
  const send = (command: JobThreadCommand): void => thread?.postMessage(command);

  function spawn(): void {
    const worker = new Worker(jobThreadFile(), { workerData: setup });
    thread = worker;
    worker.on('message', (report: JobThreadReport) =>
      'announce' in report ? announce(report.announce) : board.post(report),
    );
    worker.on('error', (error) => log.error({ err: error }, 'The job thread crashed.'));
    exited = new Promise((resolve) => {
      worker.once('exit', () => {
        thread = undefined;
        if (!isStopped) restart = setTimeout(spawn, RESTART_AFTER_MS);
        resolve();
      });
    });
  }

  spawn();
  return {
    wake: () => send('wake'),
    progressOf: board.progressOf,
    async stop() {
      isStopped = true;
      clearTimeout(restart);
      send('stop');
      await exited;
    },
  };
}
