import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { MINUTE } from '../../shared/domain/time.ts';
import { printThreadFile } from '../package-files.ts';
import type { PdfDocument } from './print.ts';

/** The thread holds its fonts in memory, so it is kept only while PDFs are being made. */
const KEPT_IDLE_FOR = MINUTE / 2;
const LONGEST_PRINT = 2 * MINUTE;

let thread: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

/**
 * A4 pages. Text in any script gets a font that has it, and nothing is read from disk or the web.
 * Documents take turns on a thread of their own, so that laying one out holds up no request.
 */
export function renderPdf(document: PdfDocument): Promise<Buffer> {
  const printed = queue.then(() => printOnThread(document));
  queue = printed.catch(() => undefined);
  return printed;
}

async function printOnThread(document: PdfDocument): Promise<Buffer> {
  clearTimeout(idle);
  // An error is thrown by `once` below. One that comes later must not end the server.
  const worker = (thread ??= new Worker(printThreadFile()).on('error', endThread));
  worker.ref();
  try {
    worker.postMessage(document);
    const [bytes] = await once(worker, 'message', { signal: AbortSignal.timeout(LONGEST_PRINT) });
    worker.unref();
    idle = setTimeout(endThread, KEPT_IDLE_FOR).unref();
    return Buffer.from(bytes as Uint8Array);
  } catch (error) {
    endThread();
    throw error;
  }
}

function endThread(): void {
  void thread?.terminate();
  thread = undefined;
}
