import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { createUser } from '../src/server/auth/accounts.ts';
import { openSession } from '../src/server/auth/sessions.ts';
import { createCompany } from '../src/server/companies/create.ts';
import { openDatabase, type DatabasePlace } from '../src/server/db/open.ts';
import { transact } from '../src/server/db/transaction.ts';
import { pollNotifications } from '../src/shared/contract/notifications.ts';
import { CALLS, timeAll, WARM_UP, type Served } from './calls.ts';
import { median, RUNS, type Row } from './report.ts';
import { request } from './request.ts';
import { storeCommand } from './store.ts';

const ROUNDS = 200;
const POLLS = 1000;
/** A poll comes round every 25 seconds, and people's polls do not do so together. */
const POLL_SPACING_MS = 25_000 / POLLS;

/** The call whose p95 suffers most, by the median of the runs. */
async function worstSlowdown(
  measure: () => Promise<Record<'idle' | 'loaded', number[]>>,
): Promise<{ call: string; ratio: number }> {
  const runs: number[][] = [];
  for (let run = 0; run < RUNS; run++) {
    const { idle, loaded } = await measure();
    runs.push(loaded.map((time, place) => time / (idle[place] ?? Number.NaN)));
  }
  const ratios = CALLS.map(({ work }, place) => ({
    call: work,
    ratio: median(runs.map((run) => run[place] ?? Number.NaN)),
  }));
  return ratios.reduce((worst, next) => (next.ratio > worst.ratio ? next : worst));
}

/** The scan is stored by another process, as a worker's is. */
export async function whileStoring(served: Served, place: DatabasePlace): Promise<Row> {
  const { call, ratio } = await worstSlowdown(async () => {
    const [idle = []] = await timeAll([served], (round) => round < ROUNDS);
    const child = spawn(process.execPath, storeCommand({ place, assets: 30_000, mode: 'once' }), {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
    const [loaded = []] = await timeAll(
      [served],
      () => (child.exitCode ?? child.signalCode) === null,
    );
    if (child.exitCode !== 0) throw new Error('The scan was not stored, so there was no load.');
    return { idle, loaded };
  });
  return { work: `While a scan is stored: worst p95 ÷ idle (${call})`, measured: ratio, target: 3 };
}

/** Two servers on one database are asked in turn, and only one of them holds the polls. */
export async function whilePolling(
  calm: Served,
  polled: Served,
  place: DatabasePlace,
): Promise<Row> {
  const hangUp = new AbortController();
  const polls = [];
  for (const token of await addListeners(place)) {
    polls.push(pollUntil(hangUp.signal, polled.origin, token));
    await sleep(POLL_SPACING_MS);
  }
  await timeAll([calm, polled], (round) => round < WARM_UP);
  const { call, ratio } = await worstSlowdown(async () => {
    const [idle = [], loaded = []] = await timeAll([calm, polled], (round) => round < ROUNDS);
    return { idle, loaded };
  });
  hangUp.abort();
  await Promise.all(polls);
  return {
    work: `With 1,000 waiting polls: worst p95 ÷ idle (${call})`,
    measured: ratio,
    target: 1.5,
  };
}

async function pollUntil(hangUp: AbortSignal, origin: string, token: string): Promise<void> {
  const url = `${origin}${pollNotifications.path}?readCount=0&pushedCount=0`;
  const signal = AbortSignal.any([hangUp]);
  try {
    for (;;) {
      const answer = await request(url, { authorization: `Bearer ${token}` }, signal);
      if (((await json(answer)) as { hasChanged?: boolean }).hasChanged !== false)
        throw new Error('A poll did not wait.');
    }
  } catch (error) {
    if (!hangUp.aborted) throw error;
  }
}

async function addListeners(place: DatabasePlace): Promise<string[]> {
  const database = await openDatabase(place, pino({ enabled: false }));
  return transact({ database, now: Date.now, announce: () => undefined }, null, async (tx) => {
    const { id: companyId } = await createCompany(tx, { name: 'Listeners' });
    const tokens = [];
    for (let n = 0; n < POLLS; n++) {
      const person = {
        email: `listener-${n}@example.com`,
        password_hash: null,
        first_name: 'Test',
        last_name: 'User',
      };
      const { id } = await createUser(tx, person, { companyId, role: 'ADMIN' });
      tokens.push(await openSession(tx, id, { kind: 'api_token', name: 'bench' }));
    }
    return tokens;
  }).finally(database.close);
}
