import {
  training,
  TRAINING_ACCOUNT,
  type TrainingConnection,
} from '../../scanner/platforms/training/platform.ts';
import { tenantWithin, type CompanyDb, type CompanyTransaction } from '../db/tenant.ts';
import { derivedId } from '../ids.ts';
import { dropScanJob } from '../jobs/queue.ts';
import { addBuiltInSource, removeBuiltInSource } from '../sources/built-in.ts';
import { readSources } from '../sources/queries.ts';
import { storeScan } from '../store/store-scan.ts';
import { COURSE } from './course.ts';
import { factsOf, type Training } from './standing.ts';

export function trainingSourceId(companyId: string): string {
  return derivedId('training source', companyId);
}

export function trainingConnection(company: Training): TrainingConnection {
  return {
    learners: company.standings
      .filter(({ tasks }) => tasks.some(({ hasStarted }) => hasStarted))
      .map((standing) => {
        const { id, email, name } = standing.learner;
        return {
          externalId: id,
          resource: email,
          name: standing.colleague?.name ?? name,
          fact: factsOf(standing, company),
        };
      }),
  };
}

/** The source appears with the first lesson that starts for anyone, and goes with the last learner. */
export async function judgeTraining(
  db: CompanyDb,
  tx: CompanyTransaction,
  company: Training,
): Promise<void> {
  const { now, companyId } = tx;
  const id = trainingSourceId(companyId);
  const connection = trainingConnection(company);
  const exists = (await readSources(db, ['SECURITY_TRAINING'])).length > 0;
  if (!exists && connection.learners.length === 0) return;
  if (company.standings.length === 0) {
    return removeBuiltInSource(db, id, now);
  }
  if (!exists) {
    await addBuiltInSource(
      db,
      { id, platform: 'SECURITY_TRAINING', account_id: TRAINING_ACCOUNT, name: COURSE.title },
      now,
    );
  }
  // A scan under way still has the old records.
  await dropScanJob(db, id);
  const result = await training.scan(connection, { now });
  await storeScan(tenantWithin(tx, companyId), {
    sourceId: id,
    result,
    startedAt: now,
    endedAt: now,
    isQuiet: true,
  });
}
