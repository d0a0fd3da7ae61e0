import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { ConnectionError } from '../scanner/engine/connection-error.ts';
import { PLATFORM_NAMES } from '../shared/domain/platform.ts';
import { MINUTE } from '../shared/domain/time.ts';
import type { Gap } from '../shared/domain/verdict.ts';
import { errorMessage } from '../shared/error-message.ts';
import { readConfig, type Config } from './config.ts';
import { createCore } from './core.ts';
import type { Database } from './db/database.ts';
import { MIGRATIONS, storedFormat } from './db/migrate.ts';
import { openDatabase, requireData, type DatabasePlace } from './db/open.ts';
import type { Row } from './db/schema.ts';
import { tenantOf } from './db/tenant.ts';
import { createLog } from './log.ts';
import type { Core } from './services.ts';
import { readSources } from './sources/queries.ts';
import { scanSource } from './sources/scan-source.ts';
import { settingsColumn } from './sources/settings.ts';
import { fitsKeyCheck, WRONG_KEY } from './team/key-check.ts';
import { vaultKeyOf } from './vault-key.ts';
import { createVault } from './vault.ts';

/** Its words name no company, account or person, so that the report can be passed on. */
export interface Checkup {
  subject: string;
  isWell: boolean;
  finding: string;
}

const SIGNED_IN = ['aws', 'oauth', 'halcyon'];
const LONGEST_SCAN = 10 * MINUTE;

/** Stores nothing but renewed tokens. `desktopKey` rejects if the keychain cannot give its key. */
export async function* examine(
  place: DatabasePlace,
  desktopKey: () => Promise<Uint8Array | undefined>,
): AsyncGenerator<Checkup> {
  const config = yield* check('Settings', async () => [
    readConfig(process.env),
    'They are well formed.',
  ]);
  if (!config) return;

  const log = createLog('silent');
  await using opened = new AsyncDisposableStack();
  const database = yield* check('Database', async () => {
    requireData(place);
    const found = opened.adopt(await openDatabase(place, log), ({ close }) => close());
    return [found, await describeDatabase(found)];
  });
  const vaultKey = yield* check('Key', async () => {
    const [key, origin] = await findKey(place, config, desktopKey);
    const fits = await database?.read((db) => fitsKeyCheck(db, createVault(key)));
    if (fits === false) throw new Error(WRONG_KEY);
    return [key, origin];
  });
  if (!database || !vaultKey) return;
  const reach = { baseUrl: null, isPersonal: false };
  yield* examineConnections(
    createCore({ database, log, vaultKey, announce: () => undefined, reach: () => reach }, config),
  );
}

async function* check<Value>(
  subject: string,
  work: () => Promise<[Value, string]>,
): AsyncGenerator<Checkup, Value | undefined> {
  try {
    const [value, finding] = await work();
    yield { subject, isWell: true, finding };
    return value;
  } catch (error) {
    yield { subject, isWell: false, finding: errorMessage(error) };
    return undefined;
  }
}

async function findKey(
  place: DatabasePlace,
  config: Config,
  desktopKey: () => Promise<Uint8Array | undefined>,
): Promise<[Uint8Array, string]> {
  const kept = place.databaseUrl ? undefined : await desktopKey();
  if (kept) return [kept, "The desktop app's keychain or key file gives it."];
  if (config.vaultKey !== undefined)
    return [vaultKeyOf(config, place.dataDir), 'PARAPET_VAULT_KEY gives it.'];
  if (!existsSync(join(place.dataDir, 'vault.key')))
    throw new Error('There is none in the data folder or in PARAPET_VAULT_KEY.');
  return [vaultKeyOf(config, place.dataDir), 'It is in vault.key, in the data folder.'];
}

function describeDatabase({ dialect, read }: Database): Promise<string> {
  return read(async (db) => {
    const format = await storedFormat(db);
    if (format !== MIGRATIONS.length) {
      const cure = format > MIGRATIONS.length ? 'Update Parapet.' : 'Start Parapet once.';
      throw new Error(
        `It is in format ${format}, and this version uses ${MIGRATIONS.length}. ${cure}`,
      );
    }
    if (dialect === 'postgres') return `PostgreSQL answers, in format ${format}.`;
    const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(db);
    if (rows[0]?.quick_check !== 'ok') throw new Error('The file is damaged. Restore a backup.');
    return `SQLite is sound, in format ${format}.`;
  });
}

async function* examineConnections(core: Core): AsyncGenerator<Checkup> {
  const companies = await core.database.read((db) =>
    db
      .selectFrom('companies')
      .select('id')
      .where('is_sample', '=', 0)
      .orderBy('created_at')
      .execute(),
  );
  let isAnyConnected = false;
  for (const { id: companyId } of companies) {
    for (const source of await tenantOf(core, companyId).read((db) => readSources(db))) {
      if (!SIGNED_IN.includes(settingsColumn.read(source.settings).type)) continue;
      isAnyConnected = true;
      yield {
        subject: `${PLATFORM_NAMES[source.platform]} ${source.id.slice(0, 8)}`,
        ...(await tryScan(source, companyId, core)),
      };
    }
  }
  if (!isAnyConnected)
    yield { subject: 'Connections', isWell: true, finding: 'There are none to check.' };
}

/** Providers' own messages quote names and addresses, so only calls and causes are told. */
async function tryScan(
  source: Row<'sources'>,
  companyId: string,
  core: Core,
): Promise<Omit<Checkup, 'subject'>> {
  if (source.secret !== null && core.vault.open(source.secret, source.id) === null) {
    return {
      isWell: false,
      finding:
        'This key does not open its credentials. Use the key that they were saved with, or reconnect it.',
    };
  }
  try {
    const { findings } = await scanSource({ source, companyId }, core, {
      now: core.now(),
      signal: AbortSignal.timeout(LONGEST_SCAN),
    });
    return describeGaps(
      findings.flatMap((finding) => (finding.verdict === 'unknown' ? finding.gap : [])),
    );
  } catch (error) {
    const cause = error instanceof ConnectionError ? error.problem : 'unfinished';
    return {
      isWell: false,
      finding: `Cannot be scanned (${cause}). Scan it under Connectors to see the cure.`,
    };
  }
}

/** No permission cures a missing licence, so that alone is no problem. */
export function describeGaps(gaps: readonly Gap[]): Omit<Checkup, 'subject'> {
  if (gaps.length === 0) return { isWell: true, finding: 'Everything can be read.' };
  const calls = new Set(gaps.map(({ permission, cause }) => `${permission} (${cause})`));
  return {
    isWell: gaps.every(({ cause }) => cause === 'unlicensed'),
    finding: `Cannot read: ${[...calls].toSorted().join(', ')}.`,
  };
}
