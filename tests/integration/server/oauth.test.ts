import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tokenSupply } from '../../../src/server/oauth/access-token.ts';
import { requireSource } from '../../../src/server/sources/queries.ts';
import { createVault } from '../../../src/server/vault.ts';
import { disconnectIntegration, startScan } from '../../../src/shared/contract/integrations.ts';
import { removeMember } from '../../../src/shared/contract/members.ts';
import {
  connectAppOnly,
  createConsentLink,
  deleteOAuthApp,
  getOAuthSetup,
  saveOAuthApp,
  VENDOR_OF,
} from '../../../src/shared/contract/oauth.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { endManagement } from '../../../src/shared/contract/providers.ts';
import {
  cancelSignInAttempt,
  getGwsAuthUrl,
  getMs365AuthUrl,
  getMs365ReconnectUrl,
  getSignInAttempt,
} from '../../../src/shared/contract/sign-in.ts';
import { HOUR, MINUTE } from '../../../src/shared/domain/time.ts';
import { CLIENT_IDS, CLIENT_SECRET } from '../../support/oauth.ts';
import { settledAccounts, startWithVendors } from '../../support/server-connectors.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addProvider, becomeClient } from '../../support/server-providers.ts';
import { withQuotas, type Caller, type TestOptions } from '../../support/server.ts';
import { appLog } from '../../support/slack/workspace.ts';
import { tempFolder } from '../../support/temp-folder.ts';

async function setUp(options?: TestOptions, place = { dataDir: tempFolder() }) {
  const world = await startWithVendors(place, options);
  return { ...world, ...place, admin: await world.server.addUser() };
}

async function rescan(admin: Caller, id: string) {
  await admin.call(startScan, { companyId: admin.companyId, id });
  return (await settledAccounts(admin)).find((account) => account.id === id)!;
}

describe('signing in', () => {
  test.each(['MS365', 'GWS', 'SLACK'] as const)(
    '%s connects, scans, and leaves no token in the open',
    async (platform) => {
      const { admin, connect, oauth, server, dataDir } = await setUp();
      const account = await connect(admin, platform);
      expect(account).toMatchObject({ platform, error: null, access: { type: 'oauth' } });
      const listed = await admin.call(listOpportunities, { platforms: [platform] });
      expect(listed.compliant.length).toBeGreaterThan(2);

      server.skip(2 * HOUR);
      expect((await rescan(admin, account.id)).error).toBeNull();
      const vendor = oauth[VENDOR_OF[platform]];
      expect(vendor.tokenRequests.at(-1)!.grant_type).toBe('refresh_token');
      const files = readdirSync(dataDir).map((name) => readFileSync(join(dataDir, name), 'latin1'));
      const open = [...files, ...server.logged, JSON.stringify([account, listed])].join();
      expect([...vendor.issued, CLIENT_SECRET].filter((secret) => open.includes(secret))).toEqual(
        [],
      );

      await admin.call(disconnectIntegration, { companyId: admin.companyId, id: account.id });
      expect(vendor.revoked).toEqual(platform === 'MS365' ? [] : [vendor.issued.at(-1)]);
    },
  );

  test('only read-only scopes are asked for, unless the user opts in', async () => {
    const { admin, connect, oauth } = await setUp();
    const security = 'https://www.googleapis.com/auth/admin.directory.user.security';
    expect((await connect(admin, 'GWS')).enhanced_permissions).toBe(false);
    const asked = oauth.google.authorizations[0]!.get('scope')!.split(' ');
    expect(asked.filter((scope) => !scope.endsWith('.readonly'))).toEqual([]);
    expect((await connect(admin, 'GWS', [security])).enhanced_permissions).toBe(true);
    const refusal = await admin.refusal(getGwsAuthUrl, {
      optionalScopes: ['https://mail.google.com/'],
    });
    expect(refusal.code).toBe('INVALID_INPUT');
  });

  test("Parapet's own Slack app is not reported for the scopes that it asked for", async () => {
    const { admin, connect, apis } = await setUp();
    apis.SLACK.workspace.logs = ['Parapet', 'Other'].map((name) =>
      appLog(name, 'added', 'admin', 1),
    );
    await connect(admin, 'SLACK', ['admin']);
    const { nonCompliant } = await admin.call(listOpportunities, { platforms: ['SLACK'] });
    const risky = nonCompliant.find(({ rule_code }) => rule_code === 'slack-risky-app')!;
    expect(risky.resources.map(({ name }) => name)).toEqual(['Other']);
  });

  test('denied consent connects nothing, and says so', async () => {
    const { admin, register, finish } = await setUp();
    await register(admin, 'microsoft');
    const { data } = await admin.call(getMs365AuthUrl, {});
    expect(await admin.call(getSignInAttempt, data)).toEqual({ status: 'waiting' });
    expect(await finish(admin, 'MS365', data, 'deny')).toMatchObject({
      error: { message: 'Microsoft says that access was not granted, so nothing was connected.' },
    });
    expect(await settledAccounts(admin)).toEqual([]);
  });

  test('a state works once, unaltered, on its own path, in time and until it is cancelled', async () => {
    const { admin, register, oauth, comeBack, server } = await setUp();
    await register(admin, 'microsoft');
    const begin = async () => {
      const { data } = await admin.call(getMs365AuthUrl, {});
      return { ...data, back: await oauth.microsoft.signIn(data.authUrl) };
    };
    const isRefused = async (address: URL | string) =>
      (await comeBack(new URL(address))).headers.location === '/connection-error/invalid_grant';

    const cancelled = await begin();
    await admin.call(cancelSignInAttempt, cancelled);
    expect(await isRefused(cancelled.back)).toBe(true);
    const late = await begin();
    server.skip(31 * MINUTE);
    expect((await comeBack(late.back)).body).toContain('Connection time out. Please try again.');
    const { back } = await begin();
    expect(await isRefused(back.href.replace('state=v1.', 'state=v1.A'))).toBe(true);
    expect(await isRefused(back.href.replace('/microsoft', '/google'))).toBe(true);
    expect(await settledAccounts(admin)).toEqual([]);

    const twice = await Promise.all([isRefused(back), isRefused(back)]);
    expect(twice.filter(Boolean)).toHaveLength(1);
    expect(oauth.microsoft.issued).toHaveLength(2);
  });

  test('someone who lost their place meanwhile connects nothing', async () => {
    const { admin, register, oauth, comeBack, server } = await setUp();
    await register(admin, 'microsoft');
    const leaver = await server.addUser({ companyId: admin.companyId, role: 'ADMIN' });
    const { data } = await leaver.call(getMs365AuthUrl, {});
    await admin.call(removeMember, { userId: leaver.userId });
    expect((await comeBack(await oauth.microsoft.signIn(data.authUrl))).body).toContain(
      'no longer an admin',
    );
    expect(await settledAccounts(admin)).toEqual([]);
  });

  test("through an app that companies share, the link's follower is asked first", async () => {
    const { admin, register, oauth, comeBack, server } = await setUp();
    await register(admin, 'microsoft', 'server');
    const other = await server.addUser(undefined, { email: 'bo@other.example' });
    const { data } = await other.call(getMs365AuthUrl, {});
    const back = await oauth.microsoft.signIn(data.authUrl);
    const { body, headers } = await comeBack(back);
    expect(body).toContain('<b>bo@other.example</b> asked to connect your Microsoft 365');
    expect(headers['content-security-policy']).toContain("frame-ancestors 'none'");
    expect(await other.call(getSignInAttempt, data)).toEqual({ status: 'waiting' });
    expect(oauth.microsoft.issued).toEqual([]);

    await comeBack(new URL(/href="(.+?)"/.exec(body)![1]!.replaceAll('&#38;', '&'), back));
    expect(await other.call(getSignInAttempt, data)).toMatchObject({ status: 'connected' });
  });

  test('the quota holds at the end of the sign-in', async () => {
    const { admin, connect } = await setUp({ env: withQuotas({ connections: 0 }) });
    await expect(connect(admin, 'SLACK')).rejects.toThrow('INTEGRATION_EXCEED');
  });

  test('with no port of its own, the server listens on loopback for just that sign-in', async () => {
    const { admin, register, oauth } = await setUp({ isShared: false, baseUrl: () => null });
    await register(admin, 'microsoft');
    const { data } = await admin.call(getMs365AuthUrl, {});
    const back = await oauth.microsoft.signIn(data.authUrl);
    expect(back.hostname).toBe('localhost');
    expect((await fetch(`${back.origin}${back.pathname}?code=x&state=y`)).status).toBe(404);
    expect(await (await fetch(back)).text()).toContain('<h1 style="font-size: 1.4rem">Signed in');
    // Microsoft refuses a secret from a client whose redirect makes it public.
    expect(oauth.microsoft.tokenRequests.at(-1)).not.toHaveProperty('client_secret');
    await expect(fetch(back)).rejects.toThrow('fetch failed');

    const second = (await admin.call(getMs365AuthUrl, {})).data;
    await admin.call(cancelSignInAttempt, second);
    await expect(fetch(await oauth.microsoft.signIn(second.authUrl))).rejects.toThrow(
      'fetch failed',
    );
  });
});

describe('tokens', () => {
  onEachDatabase((newPlace) => {
    test('scans that need a token together cause one refresh, stored before it is used', async () => {
      const { admin, connect, oauth, server } = await setUp({}, await newPlace());
      const { id } = await connect(admin, 'SLACK');
      const read = () => admin.tenant.read((db) => requireSource(db, id));
      const supplies = async () => {
        const source = await read();
        return [1, 2, 3].map(() => tokenSupply(server.services, admin.companyId, source));
      };
      for (const round of [1, 2]) {
        server.skip(2 * HOUR);
        const tokens = await Promise.all((await supplies()).flatMap((token) => [token(), token()]));
        expect(new Set(tokens).size).toBe(1);
        expect(server.services.vault.open((await read()).secret!, id)).toContain(
          oauth.slack.issued.at(-1),
        );
        expect(oauth.slack.tokenRequests.filter((each) => each.refresh_token)).toHaveLength(round);
      }
    });
  });

  test('a token that is refused early is refreshed, and the scan goes on', async () => {
    const { admin, connect, oauth } = await setUp();
    const before = await connect(admin, 'MS365');
    oauth.microsoft.live.clear();
    expect(await rescan(admin, before.id)).toMatchObject({ error: null, gaps: before.gaps });
  });

  test('an outage asks for patience, withdrawn consent for a sign-in, and neither loses findings', async () => {
    const { admin, connect, oauth, server, finish, apis } = await setUp();
    const { id } = await connect(admin, 'MS365');
    const findings = () => admin.call(listOpportunities, { platforms: ['MS365'] });
    const before = await findings();
    server.skip(2 * HOUR);
    oauth.microsoft.isDown = true;
    expect((await rescan(admin, id)).error).toMatchObject({ needsReconnect: false });
    oauth.microsoft.isDown = false;
    await oauth.microsoft.withdraw();
    expect((await rescan(admin, id)).error).toMatchObject({ needsReconnect: true });
    expect(await findings()).toEqual(before);

    const reconnect = async () =>
      finish(admin, 'MS365', (await admin.call(getMs365ReconnectUrl, { integrationId: id })).data);
    const { tenant } = apis.MS365;
    apis.MS365.tenant = { ...tenant, id: crypto.randomUUID(), displayName: 'Fabrikam' };
    expect(await reconnect()).toMatchObject({
      error: { message: 'That sign-in is for Fabrikam, not Contoso.' },
    });
    apis.MS365.tenant = tenant;
    expect(await reconnect()).toMatchObject({ account: { id } });
    expect((await settledAccounts(admin)).find((account) => account.id === id)!.error).toBeNull();
  });

  test.each(['GWS', 'SLACK'] as const)(
    "%s is not revoked while another company's account may rest on the same grant",
    async (platform) => {
      const { admin, connect, oauth, server } = await setUp();
      const other = await server.addUser();
      const [first, second] = [await connect(admin, platform), await connect(other, platform)];
      await admin.call(disconnectIntegration, { companyId: admin.companyId, id: first.id });
      expect(oauth[VENDOR_OF[platform]].revoked).toEqual([]);
      await other.call(disconnectIntegration, { companyId: other.companyId, id: second.id });
      expect(oauth[VENDOR_OF[platform]].revoked).toHaveLength(1);
    },
  );

  test('a lost key means reconnect', async () => {
    const { admin, connect, server } = await setUp();
    const { id } = await connect(admin, 'GWS');
    const source = await admin.tenant.read((db) => requireSource(db, id));
    const core = { ...server.services, vault: createVault(Buffer.alloc(32)) };
    await expect(tokenSupply(core, admin.companyId, source)()).rejects.toMatchObject({
      problem: 'credentials',
      cure: expect.stringContaining('Re-authenticate'),
    });
  });
});

describe('OAuth apps', () => {
  test('one is tested before it is saved, and its secret never comes back', async () => {
    const { admin, register } = await setUp();
    expect((await admin.refusal(getGwsAuthUrl, {})).code).toBe('OAUTH_APP_MISSING');
    const app = { vendor: 'google', reach: 'company', clientId: CLIENT_IDS.google } as const;
    expect(await admin.refusal(saveOAuthApp, { ...app, clientId: 'my-project' })).toMatchObject({
      field: 'clientId',
    });
    expect(await admin.refusal(saveOAuthApp, app)).toMatchObject({ field: 'clientSecret' });
    const wrong = await admin.refusal(saveOAuthApp, { ...app, clientSecret: 'wrong' });
    expect(wrong.message).toBe("Google does not accept the app's client id or secret.");
    await register(admin, 'google');
    expect(await admin.call(saveOAuthApp, app)).toMatchObject({ hasSecret: true });
    expect(JSON.stringify(await admin.call(getOAuthSetup, { platform: 'GWS' }))).not.toContain(
      CLIENT_SECRET,
    );
  });

  test("a saved secret is not handed down, and Microsoft's secret id is not taken for one", async () => {
    const { admin, register } = await setUp();
    await register(admin, 'microsoft', 'server');
    const app = { vendor: 'microsoft', reach: 'company', clientId: CLIENT_IDS.microsoft } as const;
    expect((await admin.refusal(saveOAuthApp, app)).message).toBe('Client secret is required!');
    const refusal = await admin.refusal(saveOAuthApp, {
      ...app,
      clientSecret: crypto.randomUUID(),
    });
    expect(refusal.message).toContain('Copy its Value');
  });

  test("a company uses its own app, else its provider's, else the server's, and changes only its own", async () => {
    const { admin: operator, register, server } = await setUp();
    const [provider, client] = [await addProvider(server), await server.addUser()];
    const inviteId = await becomeClient(client, provider);
    const used = async () => (await client.call(getOAuthSetup, { platform: 'MS365' })).app!;
    await expect(register(provider, 'microsoft', 'server')).rejects.toThrow('FORBIDDEN');
    await expect(register(client, 'microsoft', 'clients')).rejects.toThrow('FORBIDDEN');
    await register(operator, 'microsoft', 'server');
    await register(provider, 'microsoft', 'clients');
    expect(await used()).toMatchObject({ reach: 'clients', isManagedByCaller: false });
    expect((await client.refusal(deleteOAuthApp, await used())).code).toBe('NOT_FOUND');
    await register(client, 'microsoft');
    expect((await used()).reach).toBe('company');
    await client.call(deleteOAuthApp, await used());
    await client.call(endManagement, { inviteId });
    expect((await used()).reach).toBe('server');
  });
});

describe('admin consent', () => {
  async function withClient() {
    const world = await setUp();
    const [provider, client] = [await addProvider(world.server), await world.server.addUser()];
    const inviteId = await becomeClient(client, provider);
    await world.register(provider, 'microsoft', 'clients');
    const staff = world.server.client(provider.token, client.companyId);
    const tenant = 'contoso.example';
    const link = new URL((await staff.call(createConsentLink, { tenant })).url);
    const back = (more: string) =>
      world.comeBack(
        new URL(
          `${link.searchParams.get('redirect_uri')}?state=${link.searchParams.get('state')}&admin_consent=True&${more}`,
        ),
      );
    const consent = () => {
      for (const name of [tenant, world.apis.MS365.tenant.id])
        world.oauth.microsoft.consented.add(name);
    };
    return { ...world, client, staff, tenant, link, back, consent, inviteId };
  }

  test("a link connects the client's tenant app-only, until the provider is removed", async () => {
    const { client, staff, tenant, link, back, consent, apis, server, inviteId } =
      await withClient();
    expect(link.pathname).toBe('/contoso.example/v2.0/adminconsent');
    expect((await staff.refusal(connectAppOnly, { tenant })).message).toContain(
      'no admin has consented',
    );
    expect((await back('error=access_denied')).headers.location).toBe(
      '/admin-consent/error?error=access_denied',
    );
    consent();
    expect((await back('tenant=someone-else.example')).headers.location).toBe(
      '/admin-consent/success',
    );
    const account = (await settledAccounts(client)).find(({ platform }) => platform === 'MS365')!;
    expect(account).toMatchObject({ status: 'ok', access: { type: 'app-only' } });
    expect(apis.MS365.reads.join()).toContain('messageRules');
    expect((await staff.call(getOAuthSetup, { platform: 'MS365' })).consentLinks).toEqual([]);

    server.skip(2 * HOUR);
    expect((await rescan(client, account.id)).error).toBeNull();
    await client.call(endManagement, { inviteId });
    server.skip(2 * HOUR);
    expect((await rescan(client, account.id)).error).toMatchObject({ needsReconnect: true });
  });

  test('an app-only tenant stays connected when its app comes to serve all clients', async () => {
    const { client, staff, tenant, consent, register, server } = await withClient();
    consent();
    await register(staff, 'microsoft', 'company');
    const { id } = await staff.call(connectAppOnly, { tenant });
    await settledAccounts(client);
    await register(staff, 'microsoft', 'clients');
    server.skip(2 * HOUR);
    expect((await rescan(client, id)).error).toBeNull();
  });

  test("a client cannot read other tenants through its provider's app", async () => {
    const { client, tenant, consent } = await withClient();
    consent();
    expect((await client.refusal(connectAppOnly, { tenant })).code).toBe('FORBIDDEN');
    expect((await client.refusal(createConsentLink, { tenant })).code).toBe('FORBIDDEN');
  });

  test('nor when the provider registered it for that client alone', async () => {
    const { client, staff, tenant, consent, register } = await withClient();
    consent();
    await register(staff, 'microsoft', 'company');
    const app = { vendor: 'microsoft', reach: 'company', clientId: CLIENT_IDS.microsoft } as const;
    await client.call(saveOAuthApp, app);
    expect((await client.refusal(connectAppOnly, { tenant })).code).toBe('FORBIDDEN');
    expect((await staff.call(connectAppOnly, { tenant })).access.type).toBe('app-only');
  });
});
