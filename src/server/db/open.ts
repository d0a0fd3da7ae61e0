import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { AppError } from '../app-error.ts';
import type { BareDatabase, Database } from './database.ts';

export interface DatabasePlace {
  dataDir: string;
  /** Selects PostgreSQL. Without it the data is a SQLite file in `dataDir`. */
  databaseUrl?: string;
}

export async function openDatabase(place: DatabasePlace, log: Logger): Promise<Database> {
  mkdirSync(place.dataDir, { recursive: true, mode: 0o700 });
  const database = await openBare(place, log);
  return {
    ...database,
    async backUp(label) {
      const file = join(place.dataDir, `parapet.${database.dialect}.${label}`);
      // Only a whole copy gets the name, and replaces the last one.
      const draft = `${file}.${randomUUID()}`;
      try {
        await database.copyTo(draft);
        renameSync(draft, file);
      } finally {
        rmSync(draft, { force: true });
      }
    },
  };
}

async function openBare(place: DatabasePlace, log: Logger): Promise<BareDatabase> {
  if (place.databaseUrl) {
    const { openPostgres } = await import('./postgres.ts');
    return openPostgres(place.databaseUrl, log);
  }
  const { openSqlite } = await import('./sqlite.ts');
  return openSqlite(sqliteFile(place), log);
}

/** A mistyped folder must not become a new, empty server. */
export function requireData(place: DatabasePlace): void {
  if (place.databaseUrl || existsSync(sqliteFile(place))) return;
  throw new AppError('NOT_FOUND', `There is no Parapet data in ${place.dataDir}.`, {
    cure: "Give the server's folder with --data-dir, or set PARAPET_DATABASE_URL.",
  });
}

export function sqliteFile({ dataDir }: DatabasePlace): string {
  return join(dataDir, 'parapet.sqlite');
}
