import { expect, test, vi } from 'vitest';
import { startRunner } from '../../../src/server/jobs/runner.ts';
import {
  assignDeviceUser,
  changeDeviceUser,
  getDeviceCounts,
  listDevices,
  listHalcyonDevices,
  listUserAssets,
  listUserDevices,
  removeDeviceUser,
} from '../../../src/shared/contract/devices.ts';
import {
  connectHalcyon,
  getHalcyonDashboard,
  getHalcyonStatus,
  listHalcyonAlerts,
  reauthHalcyon,
  syncHalcyon,
} from '../../../src/shared/contract/halcyon.ts';
import { getIdentityUser } from '../../../src/shared/contract/identity.ts';
import { disconnectIntegration, startScan } from '../../../src/shared/contract/integrations.ts';
import { listRevisions } from '../../../src/shared/contract/sync.ts';
import { MINUTE } from '../../../src/shared/domain/time.ts';
import { DEFENDER_TENANT, defenderError } from '../../support/defender/stand-in.ts';
import {
  HALCYON_LOGIN,
  HALCYON_TENANT,
  halcyonAlert,
  halcyonError,
} from '../../support/halcyon/stand-in.ts';
import { daysAgo } from '../../support/json-stand-in.ts';
import { settledAccounts, startWithVendors } from '../../support/server-connectors.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { inboxOf } from '../../support/server-providers.ts';
import { dumpCompany } from '../../support/server-scans.ts';

onEachDatabase((newPlace) => {
  async function setUp() {
    const vendors = await startWithVendors(await newPlace());
    const { server, halcyon } = vendors;
    const admin = await server.addUser(undefined, { email: 'ada@contoso.example' });
    /** Until no fetch is due or running. */
    const fetched = () =>
      vi.waitFor(
        async () => {
          const feed = await admin.tenant.read((db) =>
            db.selectFrom('alert_feeds').selectAll().executeTakeFirstOrThrow(),
          );
          expect(feed.claim === null && (feed.due_at ?? Infinity) > server.services.now()).toBe(
            true,
          );
        },
        { timeout: 30_000, interval: 10 },
      );
    const { id } = await admin.call(connectHalcyon, {
      ...HALCYON_LOGIN,
      username: ` ${HALCYON_LOGIN.username} `,
    });
    await fetched();
    await settledAccounts(admin);
    return {
      ...vendors,
      admin,
      id,
      fetched,
      status: () => admin.call(getHalcyonStatus, { id }),
      asked: (path: string) => halcyon.requests.filter((request) => request.path === path).length,
      told: async (type: string) =>
        (await inboxOf(admin, type)).map(({ notification }) => notification.message),
      later: async (minutes = 3) => {
        server.skip(minutes * MINUTE);
        await fetched();
      },
    };
  }

  test('alerts are fetched every few minutes, once among servers, and a burst is told once', async () => {
    const { server, halcyon, admin, id, later, asked, told } = await setUp();
    expect(await settledAccounts(admin)).toMatchObject([
      { accountId: HALCYON_TENANT, name: 'Contoso', status: 'ok', access: { type: 'password' } },
    ]);
    expect(await told('RANSOMWARE_ALERT')).toEqual([]);
    const revisions = async () => (await admin.call(listRevisions, {})).companies[0]!.revisions;
    // People and devices are derived just after a scan has settled, or by this read.
    await admin.call(getDeviceCounts, {});
    const before = await revisions();

    halcyon.requests = [];
    const { alerts } = halcyon.tenant;
    Object.assign(alerts[0]!, { totalOccurrences: 5, triageStatus: 'Reviewed' });
    alerts.push(
      halcyonAlert('one', {}, 0.01),
      halcyonAlert('two', { action: 'Report', alertType: 'BadBehavior' }, 0),
    );
    const second = startRunner(server.services, () => {});
    const due = later();
    second.wake();
    await due;
    await second.stop();
    expect([asked('/v2/alerts'), asked('/v2/assets/search')]).toEqual([1, 0]);
    expect(await admin.call(listHalcyonAlerts, { id, pageSize: 3 })).toMatchObject({
      total: 4,
      alerts: [
        { rule_code: 'BadBehavior', asset: { name: 'PC-ADA' } },
        {},
        { details: { totalOccurrences: 5 } },
      ],
    });
    expect((await admin.call(getHalcyonDashboard, { id })).alerts).toEqual({
      total: 4,
      new: 2,
      newNotBlocked: 1,
      byLevel: { Block: 2, Info: 1, Warn: 1 },
    });
    const after = await revisions();
    expect(Object.keys(after).filter((part) => after[part] !== before[part])).toEqual(['alerts']);

    alerts.pop();
    await later();
    expect((await admin.call(listHalcyonAlerts, { id })).total).toBe(3);
    expect(await told('RANSOMWARE_ALERT')).toEqual([
      '2 new ransomware alerts in Halcyon account Contoso.',
    ]);
    Object.assign(alerts[0]!, { triageStatus: 'New', lastOccurredAt: daysAgo(0) });
    await later();
    expect(await told('RANSOMWARE_ALERT')).toHaveLength(2);
    expect(JSON.stringify([await dumpCompany(admin), server.logged])).not.toContain(
      HALCYON_LOGIN.password,
    );
  });

  test('a failed fetch keeps the alerts and says why, and a refused password waits for a new one', async () => {
    const { halcyon, admin, id, later, asked, told, status, fetched } = await setUp();
    const { fetchedAt } = await status();
    halcyon.intercept = ({ path }) => (path === '/v2/alerts' ? { body: { data: [] } } : undefined);
    await later();
    expect(await status()).toMatchObject({
      fetchedAt,
      requiresReauth: false,
      error: { message: expect.stringContaining('could not be understood') },
    });
    halcyon.intercept = ({ path }) =>
      path === '/v2/alerts' ? halcyonError(403, 'Forbidden') : undefined;
    await later();
    expect(await status()).toMatchObject({ fetchedAt, requiresReauth: true, isRoleTooLow: true });
    expect((await admin.call(listHalcyonAlerts, { id })).total).toBe(2);
    expect(await told('CONNECTION_BROKEN')).toHaveLength(1);

    Object.assign(halcyon, {
      intercept: undefined,
      requests: [],
      login: { username: 'other', password: 'changed' },
    });
    await later();
    await later(30);
    expect(await status()).toMatchObject({
      requiresReauth: true,
      isRoleTooLow: false,
      nextFetchAt: null,
    });
    expect(await admin.refusal(syncHalcyon, { id })).toMatchObject({ code: 'REAUTH_REQUIRED' });
    expect(asked('/identity/auth/login')).toBe(1);

    expect(await admin.refusal(reauthHalcyon, { id, ...HALCYON_LOGIN })).toMatchObject({
      code: 'CONNECTION_FAILED',
    });
    expect(await admin.call(reauthHalcyon, { id, ...halcyon.login })).toMatchObject({
      id,
      hasError: false,
    });
    await fetched();
    expect(await status()).toMatchObject({ requiresReauth: false, error: null, username: 'other' });
    const elsewhere = { ...halcyon.login, tenantId: DEFENDER_TENANT };
    expect(await admin.refusal(connectHalcyon, elsewhere)).toMatchObject({
      cure: expect.stringContaining('role may be too low'),
    });
  });

  test('a device keeps its user when the record that it was assigned on goes', async () => {
    const { admin, id, connect } = await setUp();
    const device = async () => (await admin.call(listDevices, { search: 'pc-ada' })).devices[0]!;
    const [ada] = (await admin.call(listUserAssets, {})).data;
    await admin.call(assignDeviceUser, { id: (await device()).id, userAssetId: ada!.id });
    await connect(admin, 'MICROSOFT_DEFENDER');
    await admin.call(disconnectIntegration, { companyId: admin.companyId, id });
    expect(await device()).toMatchObject({
      records: [{ platform: 'MICROSOFT_DEFENDER' }],
      owner: { userId: ada!.id },
    });
  });

  test("both sources' devices are listed once, and keep their user", async () => {
    const { server, apis, halcyon, oauth, admin, id, connect } = await setUp();
    const { companyId } = admin;
    const devices = async (query = {}) => (await admin.call(listDevices, query)).devices;
    const summary = async (query = {}) =>
      (await devices(query)).map(({ name, risk, state, records, owner }) =>
        [name.split('.')[0], risk, state, records.length, owner?.email].join(),
      );
    const [ada] = (await admin.call(listUserAssets, {})).data;
    await admin.call(assignDeviceUser, {
      id: (await devices({ search: 'ada' }))[0]!.id,
      userAssetId: ada!.id,
    });

    apis.MICROSOFT_DEFENDER.tenant.machines[1]!.riskScore = 'High';
    const defender = await connect(admin, 'MICROSOFT_DEFENDER');
    expect(defender).toMatchObject({ accountId: DEFENDER_TENANT, status: 'ok' });
    expect(oauth.microsoft.authorizations[0]!.get('scope')).toContain(
      'https://api.securitycenter.microsoft.com/Machine.Read',
    );
    // The directory gives Ada another id, as Defender has given her device.
    await connect(admin, 'MS365');
    halcyon.tenant.devices[1]!.heartbeat = daysAgo(9);
    await admin.call(syncHalcyon, { id });
    await settledAccounts(admin);
    expect(await summary()).toEqual([
      'pc-bo,High,Active,1,',
      'PC-CY,Not rated,Offline,1,',
      'pc-ada,None,Active,2,ada@contoso.example',
    ]);
    expect(await admin.call(getDeviceCounts, {})).toEqual({
      total: 3,
      highRisk: 1,
      notActive: 1,
      unassigned: 2,
    });
    expect((await admin.call(listHalcyonDevices, { id, state: 'Active' })).total).toBe(1);
    const [bos, , adas] = await devices();
    const { userId } = adas!.owner!;
    expect(userId).not.toBe(ada!.id);
    expect((await admin.call(getIdentityUser, { userId })).deviceDetails).toMatchObject([
      { detailed_value: { managedBy: 'Intune' } },
      { agent: { driver_version: '1.8.0' }, system: { model: 'Notebook 14' } },
    ]);

    const [bo] = (await admin.call(listUserAssets, { search: 'bo@' })).data;
    await admin.call(assignDeviceUser, { id: bos!.id, userAssetId: bo!.id });
    expect(
      await admin.refusal(assignDeviceUser, { id: bos!.id, userAssetId: userId }),
    ).toMatchObject({ code: 'CONFLICT' });
    await admin.call(changeDeviceUser, { id: bos!.id, userAssetId: userId });
    expect((await admin.call(listUserDevices, { id: userId })).devices).toHaveLength(2);
    await admin.call(removeDeviceUser, { id: adas!.id });

    apis.MICROSOFT_DEFENDER.intercept = () => defenderError(403, 'Forbidden');
    server.skip(1);
    await admin.call(startScan, { companyId, id: defender.id });
    await settledAccounts(admin);
    expect(await summary({ platform: 'MICROSOFT_DEFENDER' })).toEqual([
      'pc-bo,High,Unknown,1,ada@contoso.example',
      'pc-ada,Unknown,Unknown,2,',
    ]);
    await admin.call(disconnectIntegration, { companyId, id: defender.id });
    expect(await summary({ sortBy: 'name' })).toEqual([
      'PC-ADA,Not rated,Active,1,',
      'PC-CY,Not rated,Offline,1,',
    ]);
  });
});
