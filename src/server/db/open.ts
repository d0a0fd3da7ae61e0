import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Database } from './database.ts';

export interface DatabasePlace {
  dataDir: string;
  /** Selects PostgreSQL. Without it the data is a SQLite file in `dataDir`. */
  databaseUrl?: string;
}

export async function openDatabase(place: DatabasePlace, log: Logger): Promise<Database> {
  mkdirSync(place.dataDir, { recursive: true, mode: 0o700 });
  if (place.databaseUrl) {
    const { openPostgres } = await import('./postgres.ts');
    return openPostgres(place.databaseUrl, log);
  }
  const { openSqlite } = await import('./sqlite.ts');
  return openSqlite(sqliteFile(place));
}

export function sqliteFile({ dataDir }: DatabasePlace): string {
  return join(dataDir, 'parapet.sqlite');
}
