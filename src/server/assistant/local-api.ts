import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { Transport } from '../../shared/client.ts';
import { AppError } from '../app-error.ts';
import { createDoor } from '../colleagues/door.ts';
import { readConfig } from '../config.ts';
import { createCore } from '../core.ts';
import { migrate } from '../db/migrate.ts';
import { openDatabase, sqliteFile, type DatabasePlace } from '../db/open.ts';
import { buildApp } from '../http/app.ts';
import { createLog } from '../log.ts';
import { createInboxSignal } from '../notifications/inbox-signal.ts';
import { createLoopbacks } from '../oauth/loopback.ts';

/**
 * The API over a data folder, beside whatever else has it open. It has no port, runs no jobs, and
 * is not given the vault's key, so it can open no secret.
 */
export async function openLocalApi(
  place: DatabasePlace,
): Promise<{ transport: Transport; close: () => Promise<void> }> {
  if (!place.databaseUrl && !existsSync(sqliteFile(place))) {
    throw new AppError('NOT_FOUND', `There is no Parapet data in ${place.dataDir}.`, {
      cure: 'Give its folder with --data-dir, or a team server with --server.',
    });
  }
  const config = readConfig(process.env);
  const log = createLog(config.logLevel);
  const database = await openDatabase(place, log);
  await migrate(database);
  const inbox = createInboxSignal();
  const parts = { database, log, announce: inbox.announce, vaultKey: randomBytes(32) };
  const core = createCore(
    { ...parts, reach: () => ({ baseUrl: null, isPersonal: false }) },
    config,
  );
  const { dataDir } = place;
  const app = await buildApp(
    {
      ...core,
      dataDir,
      colleagues: await createDoor({ ...core, dataDir, onChange: () => undefined }),
      ownUrl: () => null,
      allowsSignUp: false,
      jobs: { wake: () => undefined, progressOf: () => [], stop: async () => undefined },
      inbox,
      links: config.links,
      loopbacks: createLoopbacks(),
      isShared: false,
      allowsGuests: false,
      setupCode: null,
    },
    { cookieName: 'parapet', hostNames: [] },
  );
  return {
    async transport(url, { headers }) {
      const reply = await app.inject({ method: 'GET', url, headers });
      return new Response(reply.body, { status: reply.statusCode });
    },
    close: () => app.close().then(database.close),
  };
}
