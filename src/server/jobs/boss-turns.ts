import { PgBoss } from 'pg-boss';
import { DAY } from '../../shared/domain/time.ts';
import type { Core } from '../services.ts';
import { claimJob, waitingCompanies } from './queue.ts';
import type { Turns } from './turns.ts';

const QUEUE = 'scan';
/** Another worker may take the turn that this one has just offered. */
const MOST_OFFERS = 5;

/**
 * pg-boss deals out the turns of a team server. Its `short` policy keeps one waiting turn for each
 * company, so a company that was just served goes to the back. The `jobs` row stays the record: it
 * is written with the change that asks for a scan, so a turn that is lost is offered again.
 */
export async function bossTurns(core: Core, connectionString: string): Promise<Turns> {
  const boss = new PgBoss({ connectionString, max: 2, schedule: false });
  boss.on('error', ({ message }) => core.log.warn(`The job queue had an error: ${message}`));
  await boss.start();
  await boss.createQueue(QUEUE, {
    policy: 'short',
    retryLimit: 0,
    expireInSeconds: 6 * 3600,
    deleteAfterSeconds: DAY / 1000,
  });

  async function take(running: readonly string[]): ReturnType<Turns['next']> {
    const [turn] = await boss.fetch<{ companyId: string }>(QUEUE);
    if (!turn) return undefined;
    const end = (): Promise<unknown> => boss.complete(QUEUE, turn.id);
    const job = await claimJob(core, turn.data.companyId, running);
    if (job) return { job, end };
    await end();
    return take(running);
  }

  return {
    async next(running) {
      for (let offers = 0; offers < MOST_OFFERS; offers++) {
        const waiting = await waitingCompanies(core, running);
        if (waiting.length === 0) break;
        // In one order, so that two workers never wait for each other's rows.
        const turns = waiting
          .toSorted()
          .map((companyId) => ({ data: { companyId }, singletonKey: companyId }));
        await boss.insert(QUEUE, turns);
        const turn = await take(running);
        if (turn) return turn;
      }
      return undefined;
    },
    stop: () => boss.stop({ graceful: false }),
  };
}
