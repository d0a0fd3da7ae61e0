import type { ImportOutcome } from '../../shared/contract/imports.ts';
import { AppError } from '../app-error.ts';
import { COMMAND_LINE, recordAudit } from '../audit/record.ts';
import { comparableName, type Company } from '../companies/create.ts';
import { mayScan, planOf } from '../companies/plans.ts';
import { readConfig } from '../config.ts';
import type { ServerDb } from '../db/database.ts';
import { migrate } from '../db/migrate.ts';
import { openDatabase, requireData, type DatabasePlace } from '../db/open.ts';
import { tenantOf } from '../db/tenant.ts';
import { collectGarbageEarly } from '../jobs/heap.ts';
import { createLog } from '../log.ts';
import { importFile, type ResultFile } from './import-file.ts';

/** Like `parapet admin`, it works on the database itself, whether or not a server is running. */
export async function importIntoData(
  place: DatabasePlace,
  nameOrId: string | undefined,
  file: ResultFile,
): Promise<ImportOutcome> {
  requireData(place);
  collectGarbageEarly();
  const { logLevel, plans } = readConfig(process.env);
  const database = await openDatabase(place, createLog(logLevel));
  try {
    await migrate(database);
    const company = await database.read((db) => chooseCompany(db, nameOrId));
    if (!mayScan(company, plans)) {
      throw new AppError(
        'PLAN_EXCLUDES',
        `The plan or subscription of ${company.name} allows no imports.`,
      );
    }
    return await importFile(file, {
      tenant: tenantOf({ database, now: Date.now, announce: () => undefined }, company.id),
      quota: planOf(company, plans).quotas.connections,
      audit: (tx, action, detail) => recordAudit(tx, company.id, COMMAND_LINE, action, detail),
    });
  } finally {
    await database.close();
  }
}

async function chooseCompany(db: ServerDb, nameOrId: string | undefined): Promise<Company> {
  const all = await db.selectFrom('companies').selectAll().where('is_sample', '=', 0).execute();
  const [company, other] = all.filter(
    ({ id, name }) =>
      nameOrId === undefined ||
      id === nameOrId ||
      comparableName(name) === comparableName(nameOrId),
  );
  if (company && !other) return company;
  const message = other
    ? 'There are several companies that this could be for.'
    : `There is no company ${nameOrId ?? 'yet'}.`;
  throw new AppError('NOT_FOUND', message, {
    cure: 'Give --company an id from `parapet admin companies`.',
  });
}
