import { randomUUID } from 'node:crypto';
import pg from 'pg';
import type { Logger } from 'pino';
import { errorMessage } from '../../shared/error-message.ts';
import type { ProgressReport } from '../jobs/jobs.ts';

/** Only ever a hint to look sooner: whatever is missed is found by a timer. */
export type Signal = { announce: readonly string[] } | { wake: true } | ProgressReport;

export interface Signals {
  /** Tells every other process of this database. */
  send: (signal: Signal) => void;
  isConnected: () => boolean;
  close: () => Promise<void>;
}

interface Listeners {
  hear: (signal: Signal) => void;
  /** Signals were missed meanwhile. */
  onReconnect: () => void;
}

const CHANNEL = 'parapet';
const RECONNECT_AFTER_MS = 1000;
/** NOTIFY takes 8,000 bytes. */
const MOST_BYTES = 7900;
const USERS_PER_SIGNAL = 100;
const PROGRESS_EVERY_MS = 500;

export async function connectSignals(
  connectionString: string,
  log: Logger,
  { hear, onReconnect }: Listeners,
): Promise<Signals> {
  const self = randomUUID();
  const progressSentAt = new Map<string, number>();
  let client: pg.Client | undefined;
  let retry: NodeJS.Timeout | undefined;
  let sending: Promise<unknown> = Promise.resolve();
  let isClosed = false;

  async function connect(): Promise<void> {
    const next = new pg.Client({
      connectionString,
      keepAlive: true,
      connectionTimeoutMillis: 10_000,
    });
    next.on('error', (error) => log.warn(`Lost the database's signals: ${error.message}`));
    next.on('notification', ({ payload = '{}' }) => {
      const { from, signal } = JSON.parse(payload) as { from?: string; signal?: Signal };
      if (signal && from !== self) hear(signal);
    });
    await next.connect();
    await next.query(`listen ${CHANNEL}`);
    if (isClosed) return next.end();
    client = next.once('end', reconnect);
  }

  function reconnect(): void {
    client = undefined;
    if (!isClosed)
      retry = setTimeout(() => void connect().then(onReconnect, reconnect), RECONNECT_AFTER_MS);
  }

  function notify(signal: Signal): void {
    const payload = JSON.stringify({ from: self, signal });
    if (Buffer.byteLength(payload) > MOST_BYTES) return;
    sending = sending
      .then(() => client?.query('select pg_notify($1, $2)', [CHANNEL, payload]))
      .catch((error: unknown) => log.warn(`A signal was not sent: ${errorMessage(error)}`));
  }

  function isNews({ jobId, progress }: ProgressReport): boolean {
    if (progress && Date.now() - (progressSentAt.get(jobId) ?? 0) < PROGRESS_EVERY_MS) return false;
    if (progress) progressSentAt.set(jobId, Date.now());
    else progressSentAt.delete(jobId);
    return true;
  }

  await connect();
  return {
    send(signal) {
      if ('jobId' in signal && !isNews(signal)) return;
      if (!('announce' in signal)) return notify(signal);
      for (let start = 0; start < signal.announce.length; start += USERS_PER_SIGNAL) {
        notify({ announce: signal.announce.slice(start, start + USERS_PER_SIGNAL) });
      }
    },
    isConnected: () => client !== undefined,
    async close() {
      isClosed = true;
      clearTimeout(retry);
      await sending;
      await client?.end();
    },
  };
}
