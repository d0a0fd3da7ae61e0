import { Worker } from 'node:worker_threads';
import { systemProxy } from '../../scanner/network/network.ts';
import {
  answerProxyQuestion,
  type ProxyAnswer,
  type ProxyQuestion,
} from '../../shared/proxy-questions.ts';
import type { Reach } from '../core.ts';
import type { DatabasePlace } from '../db/open.ts';
import { jobThreadFile } from '../package-files.ts';
import type { Core } from '../services.ts';
import { collectGarbageEarly, YOUNG_GENERATION_MB } from './heap.ts';
import type { Jobs, ProgressReport } from './jobs.ts';

interface JobThreadSetup extends DatabasePlace {
  vaultKey: Uint8Array;
}

export type JobThreadData = JobThreadSetup & { hasSystemProxy: boolean; reach: Reach };

export type JobThreadCommand = 'wake' | 'stop' | { reach: Reach } | ProxyAnswer;

export type JobThreadReport =
  ProgressReport | { announce: readonly string[] } | { question: ProxyQuestion };

export interface ThreadedJobs extends Omit<Jobs, 'progressOf'> {
  /** Starts the thread, or tells it of a change. */
  follow: (reach: Reach) => void;
}

const RESTART_AFTER_MS = 2000;

/** Runs jobs on a thread of their own, so that judging and storing never hold up a request. */
export function createThreadedJobs(
  setup: JobThreadSetup,
  { log, announce }: Pick<Core, 'log' | 'announce'>,
  onProgress: (report: ProgressReport) => void,
): ThreadedJobs {
  let thread: Worker | undefined;
  let exited = Promise.resolve();
  let restart: NodeJS.Timeout | undefined;
  let isStopped = false;
  let reach: Reach | undefined;
  const send = (command: JobThreadCommand): void => thread?.postMessage(command);

  function spawn(): void {
    if (!reach) return;
    const system = systemProxy();
    const workerData: JobThreadData = { ...setup, reach, hasSystemProxy: system !== undefined };
    collectGarbageEarly();
    const worker = new Worker(jobThreadFile(), {
      workerData,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    thread = worker;
    worker.on('message', (report: JobThreadReport) => {
      if ('announce' in report) return announce(report.announce);
      if (!('question' in report)) return onProgress(report);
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

  return {
    follow(next) {
      const isFirst = reach === undefined;
      reach = next;
      if (isFirst) spawn();
      else send({ reach });
    },
    wake: () => send('wake'),
    async stop() {
      isStopped = true;
      clearTimeout(restart);
      send('stop');
      await exited;
    },
  };
}
