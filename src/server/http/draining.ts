import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { AppError } from '../app-error.ts';

/** Under the ten seconds after which Docker, and the desktop app, end a process by force. */
const LONGEST_DRAIN_MS = 8000;
const LOOK_EVERY_MS = 20;

/** Makes closing refuse new requests, and wait for those under way. `hurry` ends the long polls. */
export function drainBeforeClosing(app: FastifyInstance, hurry: () => void): void {
  let underWay = 0;
  let isDraining = false;
  app.addHook('onRequest', async (_request, reply) => {
    if (isDraining)
      throw new AppError('UNREACHABLE', 'This server is shutting down.', { cure: 'Try again.' });
    underWay++;
    reply.raw.once('close', () => underWay--);
  });
  app.addHook('preClose', async () => {
    isDraining = true;
    const isBusy = (): boolean => underWay > 0;
    for (let waited = 0; isBusy() && waited < LONGEST_DRAIN_MS; waited += LOOK_EVERY_MS) {
      hurry();
      await sleep(LOOK_EVERY_MS);
    }
  });
}
