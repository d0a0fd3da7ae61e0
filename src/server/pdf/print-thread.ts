import { parentPort } from 'node:worker_threads';
import { print, type PdfDocument } from './print.ts';

// A document that cannot be printed ends the thread with its error, and the next gets a new one.
parentPort?.on('message', (document: PdfDocument) => {
  void print(document).then((bytes) => parentPort?.postMessage(bytes));
});
