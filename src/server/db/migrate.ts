import { sql } from 'kysely';
import { AppError } from '../app-error.ts';
import type { BareDatabase, Database, ServerDb } from './database.ts';
import { createFirstTables } from './migrations/001-first-tables.ts';
import { addAccountsAndProviders } from './migrations/002-accounts-and-providers.ts';
import { addRevisions } from './migrations/003-revisions.ts';
import { addConnectorsAndPeople } from './migrations/004-connectors-and-people.ts';
import { addEntitiesAndOwners } from './migrations/005-entities-and-owners.ts';
import { addDevicesAndAlerts } from './migrations/006-devices-and-alerts.ts';
import { addChecklists } from './migrations/007-checklists.ts';
import { addTrustReports } from './migrations/008-trust-reports.ts';
import { addPoliciesAndTraining } from './migrations/009-policies-and-training.ts';
import { addPlansAndPriorities } from './migrations/010-plans-and-priorities.ts';
import { addTeamServer } from './migrations/011-team-server.ts';
import { addImports } from './migrations/012-imports.ts';
import { addWebhooks } from './migrations/013-webhooks.ts';
import { addSavedFilters } from './migrations/014-saved-filters.ts';

export type Migration = (db: ServerDb, dialect: Database['dialect']) => Promise<void>;

/** Append only: a migration's number is its place here, and one that has landed never changes. */
export const MIGRATIONS: readonly Migration[] = [
  createFirstTables,
  addAccountsAndProviders,
  addRevisions,
  addConnectorsAndPeople,
  addEntitiesAndOwners,
  addDevicesAndAlerts,
  addChecklists,
  addTrustReports,
  addPoliciesAndTraining,
  addPlansAndPriorities,
  addTeamServer,
  addImports,
  addWebhooks,
  addSavedFilters,
];

export async function migrate(
  database: BareDatabase & Partial<Pick<Database, 'backUp'>>,
  migrations: readonly Migration[] = MIGRATIONS,
): Promise<void> {
  const version = await database.write(null, schemaVersion);
  if (version > migrations.length) {
    throw new AppError(
      'CONFLICT',
      `This data is in format ${version}, and this Parapet reads up to ${migrations.length}. Update Parapet.`,
    );
  }
  if (version === migrations.length) return;
  await database.write(null, async (db) => {
    // Another process may have migrated since the first look. Under the lock, none can now.
    let done = await schemaVersion(db);
    if (done > 0 && done < migrations.length) await database.backUp?.(`format-${done}.backup`);
    for (; done < migrations.length; done++) {
      await migrations[done]?.(db, database.dialect);
      await sql`insert into migrations (version) values (${done + 1})`.execute(db);
    }
  });
}

async function schemaVersion(db: ServerDb): Promise<number> {
  await sql`create table if not exists migrations (version integer primary key)`.execute(db);
  return storedFormat(db);
}

export async function storedFormat(db: ServerDb): Promise<number> {
  const { rows } = await sql<{
    version: number | null;
  }>`select max(version) as version from migrations`.execute(db);
  return rows[0]?.version ?? 0;
}
