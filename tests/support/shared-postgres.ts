import { pino } from 'pino';
import type { TestProject } from 'vitest/node';
import { migrate } from '../../src/server/db/migrate.ts';
import { openPostgres } from '../../src/server/db/postgres.ts';
import { postgres, startPostgres } from './postgres.ts';

declare module 'vitest' {
  interface ProvidedContext {
    /** Of a migrated database, which tests copy and never connect to. */
    templateUrl: string;
  }
}

/** One cluster for all files: starting it, and migrating, take longer than most tests do. */
export default async function setUp(project: TestProject) {
  if (postgres.missing) return undefined;
  const cluster = await startPostgres();
  const url = await cluster.createDatabase();
  const template = await openPostgres(url, pino({ enabled: false }));
  await migrate(template).finally(template.close);
  project.provide('templateUrl', url);
  return () => cluster.stop();
}
