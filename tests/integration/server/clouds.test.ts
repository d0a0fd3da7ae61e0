import { expect, test } from 'vitest';
import { disconnectIntegration, startScan } from '../../../src/shared/contract/integrations.ts';
import { getOAuthSetup, VENDOR_OF } from '../../../src/shared/contract/oauth.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import {
  AUTH_URL_ROUTES,
  authorizeAzure,
  authorizeGcp,
  bindAzureSubscriptions,
  bindGcpProjects,
} from '../../../src/shared/contract/sign-in.ts';
import { HOUR } from '../../../src/shared/domain/time.ts';
import { settledAccounts, startWithVendors } from '../../support/server-connectors.ts';
import { tempFolder } from '../../support/temp-folder.ts';

test.each([
  ['AZURE', authorizeAzure, bindAzureSubscriptions],
  ['GCP', authorizeGcp, bindGcpProjects],
] as const)(
  '%s: one sign-in binds the chosen accounts, and one more mends them all',
  async (platform, authorize, bind) => {
    const { server, register, finish, oauth } = await startWithVendors({ dataDir: tempFolder() });
    const admin = await server.addUser();
    const { companyId } = admin;
    const vendor = oauth[VENDOR_OF[platform]];
    const [connect, reconnect] = AUTH_URL_ROUTES[platform];
    await register(admin, VENDOR_OF[platform]);
    const { data } = await admin.call(connect, {});
    expect(await finish(admin, platform, data)).toEqual({ status: 'choosing' });
    const { attemptId } = data;
    const colleague = await server.addUser({ companyId, role: 'ADMIN' });
    expect((await colleague.refusal(authorize, { attemptId })).code).toBe('EXPIRED');
    const accountIds = (await admin.call(authorize, { attemptId })).data.map(
      ({ accountId }) => accountId,
    );
    expect(accountIds).toHaveLength(2);
    expect((await admin.refusal(bind, { attemptId, accountIds: ['not-theirs'] })).code).toBe(
      'INVALID_INPUT',
    );
    await admin.call(bind, { attemptId, accountIds });
    expect((await admin.refusal(bind, { attemptId, accountIds })).code).toBe('EXPIRED');
    const accounts = await settledAccounts(admin);
    expect(accounts.map(({ status }) => status)).toEqual(['ok', 'ok']);
    expect((await admin.call(listOpportunities, {})).compliant.length).toBeGreaterThan(5);

    await vendor.withdraw();
    server.skip(2 * HOUR);
    for (const { id } of accounts) await admin.call(startScan, { companyId, id });
    expect((await settledAccounts(admin)).map(({ error }) => error?.needsReconnect)).toEqual([
      true,
      true,
    ]);
    await finish(
      admin,
      platform,
      (await admin.call(reconnect, { integrationId: accounts[0]!.id })).data,
    );
    expect((await settledAccounts(admin)).map(({ status }) => status)).toEqual(['ok', 'ok']);

    // Revoking for the first would end the second's access too.
    await admin.call(disconnectIntegration, { companyId, id: accounts[0]!.id });
    expect(vendor.revoked).toEqual([]);
    await admin.call(disconnectIntegration, { companyId, id: accounts[1]!.id });
    expect(vendor.revoked).toHaveLength(platform === 'GCP' ? 1 : 0);
  },
);

test("Azure's admin consent link ends on Azure's own pages", async () => {
  const { server, register, comeBack } = await startWithVendors({ dataDir: tempFolder() });
  const admin = await server.addUser();
  await register(admin, 'microsoft');
  const link = new URL((await admin.call(getOAuthSetup, { platform: 'AZURE' })).adminConsentUrl!)
    .searchParams;
  expect(link.get('scope')).toBe('https://management.azure.com/user_impersonation');
  const back = async (more: string) =>
    (
      await comeBack(
        new URL(`${link.get('redirect_uri')}?state=${link.get('state')}&admin_consent=True${more}`),
      )
    ).headers.location;
  expect(await back('')).toBe('/admin-consent/azurecloud/success');
  expect(await back('&error=access_denied')).toBe(
    '/admin-consent/azurecloud/error?error=access_denied',
  );
});
