import { connectAws } from '../../shared/contract/aws.ts';
import { handle } from '../http/handle.ts';
import { accountView } from '../sources/account-view.ts';
import { connectSource } from '../sources/connect-source.ts';
import { awsSettingsOf } from '../sources/settings.ts';
import { validatedConnection } from './requested-connection.ts';
import { connectionColumns } from './saved-connection.ts';

export const connect = handle(connectAws, async (input, context) => {
  const { tenant, services, audit } = context;
  const { connection, identity } = await validatedConnection(input, context);
  const account = await tenant.write(async (db, tx) => {
    const sourceId = await connectSource(db, context, 'AWS', identity.accountId, (id, existing) => {
      const earlier = awsSettingsOf(existing);
      const options = {
        scansPublicEndpoints: input.nuclei_scan_enabled ?? earlier?.scansPublicEndpoints ?? false,
        readsConfigResults: input.config_sync_enabled ?? earlier?.readsConfigResults ?? false,
      };
      return {
        name: input.name ?? existing?.name ?? '',
        scanEveryHours: input.scanEveryHours,
        ...connectionColumns(id, connection, options, services.vault),
      };
    });
    await audit(
      tx,
      'account.connected',
      `Connected AWS account ${identity.accountId} as ${identity.principalArn}.`,
    );
    return accountView(db, sourceId, services);
  });
  services.jobs.wake();
  return account;
});
