import type { z } from 'zod';
import type { AwsConnection } from '../../scanner/platforms/aws/connection.ts';
import { connectAws } from '../../shared/contract/aws.ts';
import { AppError } from '../app-error.ts';
import { planOf } from '../companies/plans.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { dropScanJob, queueScan } from '../jobs/queue.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { accountView } from '../sources/account-view.ts';
import { insertSource, readSources, scheduleFrom } from '../sources/queries.ts';
import { awsSettingsOf } from '../sources/settings.ts';
import { validatedConnection } from './requested-connection.ts';
import { connectionColumns } from './saved-connection.ts';

type Input = z.output<typeof connectAws.input>;

export const connect = handle(connectAws, async (input, context) => {
  const { tenant, services, audit } = context;
  const { connection, identity } = await validatedConnection(input, context);
  const account = await tenant.write(async (db, tx) => {
    const id = await saveSource(db, identity.accountId, connection, input, context);
    await refreshSummary(db, tx.now);
    await audit(
      tx,
      'account.connected',
      `Connected AWS account ${identity.accountId} as ${identity.principalArn}.`,
    );
    return accountView(db, id, services);
  });
  services.jobs.wake();
  return account;
});

async function saveSource(
  db: CompanyDb,
  accountId: string,
  connection: AwsConnection,
  input: Input,
  { services, company }: CompanyContext,
): Promise<string> {
  const now = services.now();
  const sources = await readSources(db, ['AWS']);
  const existing = sources.find(({ account_id }) => account_id === accountId);
  if (!existing && sources.length >= planOf(company, services.plans).quotas.connections) {
    throw new AppError('INTEGRATION_EXCEED', 'The maximum connections for AWS have been reached.', {
      cure: 'Remove an existing connection first, or contact support.',
    });
  }
  const id = existing?.id ?? newId();
  const earlier = awsSettingsOf(existing);
  const options = {
    scansPublicEndpoints: input.nuclei_scan_enabled ?? earlier?.scansPublicEndpoints ?? false,
    readsConfigResults: input.config_sync_enabled ?? earlier?.readsConfigResults ?? false,
  };
  const columns = {
    name: input.name ?? existing?.name ?? '',
    ...connectionColumns(id, connection, options, services.vault),
    ...scheduleFrom(
      now,
      input.scanEveryHours ?? existing?.scan_every_hours ?? company.default_scan_hours,
    ),
  };
  if (existing) {
    await db.updateTable('sources').set(columns).where('id', '=', id).execute();
    // A scan under way still has the old credentials and regions.
    await dropScanJob(db, id);
  } else {
    await insertSource(db, { id, platform: 'AWS', account_id: accountId, ...columns }, now);
  }
  await queueScan(db, { id, ...columns }, now);
  return id;
}
