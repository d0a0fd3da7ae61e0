import { Worker } from 'node:worker_threads';
import { systemProxy } from '../../scanner/network/network.ts';
import {
  answerProxyQuestion,
  type ProxyAnswer,
  type ProxyQuestion,
} from '../../shared/proxy-questions.ts';
import type { Endpoints, Plans } from '../config.ts';
import type { DatabasePlace } from '../db/open.ts';
import { jobThreadFile } from '../package-files.ts';
import type { Core } from '../services.ts';
import type { Jobs, ProgressReport } from './jobs.ts';
import { createProgressBoard } from './progress-board.ts';

interface JobThreadSetup extends DatabasePlace {
  vaultKey: Uint8Array;
  logLevel: string;
  plans: Plans;
  endpoints: Endpoints;
}

export type JobThreadData = JobThreadSetup & { hasSystemProxy: boolean };

export type JobThreadCommand = 'wake' | 'stop' | ProxyAnswer;

export type JobThreadReport =
  ProgressReport | { announce: readonly string[] } | { question: ProxyQuestion };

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
    const system = systemProxy();
    const workerData: JobThreadData = { ...setup, hasSystemProxy: system !== undefined };
    const worker = new Worker(jobThreadFile(), { workerData });
    thread = worker;
    worker.on('message', (report: JobThreadReport) => {
      if ('announce' in report) return announce(report.announce);
      if (!('question' in report)) return board.post(report);
      if (!system) return;
      void answerProxyQuestion(report.question, system).then((answer) =>
        worker.postMessage(answer),
      );
    });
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
