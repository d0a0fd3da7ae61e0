import { resolve } from 'node:path';
import { readConfig, strangeSettings, type Config } from './config.ts';
import { createCore, type Reach } from './core.ts';
import { migrate, MIGRATIONS, storedFormat } from './db/migrate.ts';
import { openDatabase, type DatabasePlace } from './db/open.ts';
import type { StatusOptions } from './http/status.ts';
import type { Jobs } from './jobs/jobs.ts';
import { createProgressBoard } from './jobs/progress-board.ts';
import { createThreadedJobs } from './jobs/threaded-jobs.ts';
import { createLog } from './log.ts';
import { createInboxSignal, type InboxSignal } from './notifications/inbox-signal.ts';
import type { Core } from './services.ts';
import { hasSharedKey, WRONG_KEY } from './team/key-check.ts';
import type { Signal, Signals } from './team/signals.ts';
import { vaultKeyOf } from './vault-key.ts';

export interface RuntimeOptions extends DatabasePlace {
  /** The desktop passes the key from its keychain. */
  vaultKey?: Uint8Array;
  /** False leaves them to workers. */
  runsJobs?: boolean;
  hasMetrics?: boolean;
}

/** What a server and a worker have in common. */
export interface Runtime {
  config: Config;
  place: DatabasePlace;
  vaultKey: Uint8Array;
  core: Core;
  jobs: Jobs;
  inbox: InboxSignal;
  status: Omit<StatusOptions, 'isShared'>;
  /** Jobs start with the first call, since their mails need the server's address. */
  setReach: (reach: Reach) => void;
  /** What is added last is closed first. */
  onClose: (closer: () => Promise<void>) => void;
  close: () => Promise<void>;
}

/** Closes whatever was opened if `start` fails. */
export async function withRuntime<Result>(
  options: RuntimeOptions,
  start: (runtime: Runtime) => Promise<Result>,
): Promise<Result> {
  const closers: (() => Promise<void>)[] = [];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).toReversed()) await closer();
  };
  try {
    const onClose: Runtime['onClose'] = (closer) => void closers.push(closer);
    return await start({ ...(await open(options, onClose)), onClose, close });
  } catch (error) {
    await close();
    throw error;
  }
}

async function open(
  options: RuntimeOptions,
  onClose: Runtime['onClose'],
): Promise<Omit<Runtime, 'onClose' | 'close'>> {
  const place = { dataDir: resolve(options.dataDir), databaseUrl: options.databaseUrl };
  const config = readConfig(process.env);
  const log = createLog(config.logLevel);
  const database = await openDatabase(place, log);
  onClose(database.close);
  await migrate(database);
  const vaultKey = options.vaultKey ?? vaultKeyOf(config, place.dataDir);

  const inbox = createInboxSignal();
  const board = createProgressBoard();
  let reach: Reach = { baseUrl: null, isPersonal: false };
  let others: Signals | undefined;
  function hear(signal: Signal): void {
    if ('announce' in signal) inbox.announce(signal.announce);
    else if ('wake' in signal) thread.wake();
    else board.post(signal);
  }
  function tell(signal: Signal): void {
    hear(signal);
    others?.send(signal);
  }
  const announce: Core['announce'] = (userIds) => tell({ announce: userIds });
  const core = createCore({ database, log, vaultKey, announce, reach: () => reach }, config);
  const metrics = options.hasMetrics
    ? (await import('./team/metrics.ts')).createMetrics(core)
    : undefined;
  const thread = createThreadedJobs({ ...place, vaultKey }, core, (report) => {
    if (report.ended) metrics?.noteScan(report.ended);
    tell(report);
  });

  if (place.databaseUrl) {
    await checkTeamSettings(core, config);
    const { connectSignals } = await import('./team/signals.ts');
    others = await connectSignals(place.databaseUrl, log, {
      hear,
      onReconnect: inbox.announceToAll,
    });
    onClose(others.close);
  }
  onClose(thread.stop);

  async function whyNotReady(): Promise<string | undefined> {
    if ((await database.read(storedFormat)) > MIGRATIONS.length)
      return 'A newer Parapet has changed the format of the data.';
    return others?.isConnected() === false
      ? 'The database was lost, and is not back yet.'
      : undefined;
  }

  return {
    config,
    place,
    vaultKey,
    core,
    inbox,
    jobs: { wake: () => tell({ wake: true }), progressOf: board.progressOf, stop: thread.stop },
    status: { whyNotReady, metrics, metricsToken: config.metricsToken },
    setReach(next) {
      reach = next;
      if (options.runsJobs !== false) thread.follow(reach);
    },
  };
}

async function checkTeamSettings(core: Core, { vaultKey }: Config): Promise<void> {
  for (const name of strangeSettings(process.env))
    core.log.warn(`${name} is not a setting of Parapet.`);
  const isRightKey = await hasSharedKey(core);
  if (vaultKey !== undefined && !isRightKey) throw new Error(WRONG_KEY);
  if (!isRightKey) core.log.error(WRONG_KEY);
  else if (vaultKey === undefined) {
    core.log.warn(
      'PARAPET_VAULT_KEY is not set, so vault.key in the data folder is used. Every other server and worker needs the same key.',
    );
  }
}
