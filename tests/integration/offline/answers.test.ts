import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getAsset, getAssetFacets, listAssets } from '../../../src/shared/contract/assets.ts';
import { getMember } from '../../../src/shared/contract/auth.ts';
import { getCompany } from '../../../src/shared/contract/company.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import {
  assignDeviceUser,
  DEVICE_SORTS,
  getDeviceCounts,
  listDevices,
  listHalcyonDevices,
  listUserDevices,
} from '../../../src/shared/contract/devices.ts';
import { listEntities } from '../../../src/shared/contract/entities.ts';
import {
  acceptFindings,
  FINDING_TABS,
  listFindings,
} from '../../../src/shared/contract/findings.ts';
import {
  getHalcyonDashboard,
  getHalcyonStatus,
  listHalcyonAlerts,
} from '../../../src/shared/contract/halcyon.ts';
import {
  getIdentityMetrics,
  getIdentityUser,
  getMfaAdoption,
  listIdentityUsers,
  USER_SORTS,
} from '../../../src/shared/contract/identity.ts';
import {
  getIntegrationStatus,
  updateIntegration,
} from '../../../src/shared/contract/integrations.ts';
import { listMembers } from '../../../src/shared/contract/members.ts';
import { getDailyReport, listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { listClients, listPortfolioRules } from '../../../src/shared/contract/portfolio.ts';
import { listProviderInvites } from '../../../src/shared/contract/providers.ts';
import { getRemediation } from '../../../src/shared/contract/remediation.ts';
import type { Route } from '../../../src/shared/contract/route.ts';
import { AREA_NAMES } from '../../../src/shared/domain/area.ts';
import { DAY, dayOf } from '../../../src/shared/domain/time.ts';
import { startLaptop, startTeam } from '../../support/offline.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addHalcyon } from '../../support/server-endpoints.ts';
import { addProvider, becomeClient } from '../../support/server-providers.ts';
import { addSource, arn, PUBLIC_ACL, VERSIONING } from '../../support/server-scans.ts';

const SEED = 4;
const optional = <Value>(value: fc.Arbitrary<Value>) =>
  fc.option(value, { nil: undefined, freq: 2 });

// Cases that fold together, LIKE's own signs, and letters that UTF-16 and UTF-8 order differently.
const text = (minLength: number, maxLength: number) =>
  fc.string({
    unit: fc.constantFrom('a', 'A', 'b', 'É', 'é', '%', '_', '!', 'ｚ', '😀'),
    minLength,
    maxLength,
  });
const verdict = fc.constantFrom('fail', 'fail', 'pass', 'unknown');
const scan = fc.dictionary(
  text(1, 3),
  fc.record({ [PUBLIC_ACL]: verdict, [VERSIONING]: verdict }),
  { minKeys: 40, maxKeys: 50 },
);

onEachDatabase((newPlace) => {
  test('the offline copy answers as the server does', async () => {
    const team = await startTeam(await newPlace());
    const provider = await addProvider(team);
    const client = await team.addUser();
    const { companyId } = client;
    await becomeClient(client, provider);
    for (const first_name of ['Émile', 'ada', 'Zed']) {
      await team.addUser({ companyId, role: 'EMPLOYEE' }, { first_name });
    }
    const sources = [await addSource(team, client), await addSource(team, client, '210987654321')];
    for (const [index, buckets] of (await fc.sample(scan, { seed: SEED, numRuns: 5 })).entries()) {
      team.skip(2 * DAY);
      await sources[index % 2]!.store(buckets);
    }
    const integrationId = sources[0]!.id;
    const failing = (await sources[0]!.tabs()).nonCompliant!;
    await client.call(acceptFindings, {
      integrationId,
      ignoredAssets: failing
        .slice(0, 4)
        .map((name) => ({ externalId: arn(name), ruleCode: PUBLIC_ACL, reason: 'Known.' })),
    });
    const people = (await client.call(listIdentityUsers, {})).data.users;
    const assets = (await client.call(listAssets, { platform: 'AWS' })).data;
    const hosts = new Set(await fc.sample(text(1, 2), { seed: SEED, numRuns: 25 }));
    const halcyon = await addHalcyon(client.tenant, [...hosts]);
    for (const deviceId of halcyon.deviceIds.slice(0, 5)) {
      await client.call(assignDeviceUser, { id: deviceId, userAssetId: people[0]!.userId });
    }

    const laptop = await startLaptop(team, provider);
    await laptop.sync();
    await client.call(updateIntegration, { companyId, id: integrationId, name: 'Renamed' });
    await laptop.sync();
    await laptop.goOffline();

    async function same(route: Route, input: Record<string, unknown>, within = companyId) {
      const online = await team.client(provider.token, within).attempt(route, input);
      expect(online.ok).toBe(true);
      const offline = await laptop.attempt(route, input, within);
      // As over IPC and HTTP, where an undefined field and a missing one are alike.
      expect(JSON.parse(JSON.stringify(offline))).toEqual(online);
      return offline.value;
    }

    for (const route of [
      getMember,
      getCompany,
      getDashboard,
      getIdentityMetrics,
      getAssetFacets,
      listEntities,
    ])
      await same(route, {});
    for (const route of [listClients, listPortfolioRules, listMembers, listProviderInvites]) {
      await same(route, {}, provider.companyId);
    }
    await same(listClients, { isIncludedOpportunity: false }, provider.companyId);
    await same(getDeviceCounts, {});
    await same(listUserDevices, { id: people[0]!.userId });
    for (const route of [getHalcyonStatus, getHalcyonDashboard])
      await same(route, { id: halcyon.id });
    await same(getMfaAdoption, { days: 7 });
    for (const asset of assets) await same(getAsset, { id: asset.id });
    for (const { userId } of people) await same(getIdentityUser, { userId });

    const sourceId = fc.constantFrom(...sources.map((source) => source.id));
    const ruleCode = fc.constantFrom(PUBLIC_ACL, VERSIONING);
    const platforms = optional(fc.subarray(['AWS', 'SLACK', 'PARAPET']));
    const paged = {
      page: fc.integer({ min: 1, max: 2 }),
      pageSize: fc.integer({ min: 1, max: 12 }),
      search: optional(text(0, 1)),
    };
    const deviceQuery = {
      ...paged,
      state: optional(fc.constant('Offline')),
      owner: optional(fc.constantFrom('assigned', 'unassigned')),
      sortBy: fc.constantFrom(...DEVICE_SORTS),
    };
    const id = fc.constant(halcyon.id);
    const reads: [Route, fc.Arbitrary<Record<string, unknown>>][] = [
      [listOpportunities, fc.record({ platforms })],
      [listDevices, fc.record(deviceQuery)],
      [listHalcyonDevices, fc.record({ ...deviceQuery, id })],
      [
        listHalcyonAlerts,
        fc.record({
          ...paged,
          id,
          level: optional(fc.constant('Block')),
          triage: optional(fc.constant('New')),
        }),
      ],
      [
        listAssets,
        fc.record({
          limit: fc.integer({ min: 1, max: 9 }),
          search: optional(text(0, 1)),
          integrationId: optional(sourceId),
          type: optional(fc.constant('bucket')),
        }),
      ],
      [getIntegrationStatus, fc.record({ platforms, companyId: fc.constant(companyId) })],
      [
        getDailyReport,
        fc.record({
          platforms,
          integrationIds: optional(fc.array(sourceId, { maxLength: 2 })),
          area: optional(fc.constantFrom(...AREA_NAMES)),
          startTime: optional(fc.nat(30).map((days) => dayOf(team.services.now() - days * DAY))),
        }),
      ],
      [
        getRemediation,
        fc.record({
          ruleCode,
          integrationId: optional(sourceId),
          externalId: optional(fc.constantFrom(...failing.slice(0, 8), 'none').map(arn)),
        }),
      ],
      [
        listIdentityUsers,
        fc.record({
          page: fc.integer({ min: 1, max: 3 }),
          limit: fc.integer({ min: 1, max: 4 }),
          search: optional(text(0, 1)),
          sortBy: fc.constantFrom(...USER_SORTS),
          sortOrder: optional(fc.constantFrom('asc', 'desc')),
        }),
      ],
    ];
    for (const [route, inputs] of reads) {
      await fc.assert(
        fc.asyncProperty(inputs, async (input) => {
          await same(route, input);
        }),
        { seed: SEED, numRuns: 15 },
      );
    }

    const listing = fc.record({
      ruleCode,
      integrationId: sourceId,
      tab: optional(fc.constantFrom(...FINDING_TABS)),
      search: optional(fc.oneof(text(0, 2), fc.constant('S3:::A'))),
      limit: fc.integer({ min: 1, max: 12 }),
    });
    let laterPages = 0;
    await fc.assert(
      fc.asyncProperty(listing, async (input) => {
        let page = await same(listFindings, input);
        for (; input.tab && page.nextCursors[input.tab]; laterPages++) {
          page = await same(listFindings, { ...input, cursor: page.nextCursors[input.tab] });
        }
      }),
      { seed: SEED, numRuns: 40 },
    );
    expect(laterPages).toBeGreaterThan(10);

    // With no sync in between, "New", "Open for n days" and "stale" must follow the clock.
    team.skip(8 * DAY);
    await same(listOpportunities, {});
    const { grade, fixNext } = await client.call(getDashboard, {});
    expect(grade.isStale).toBe(true);
    expect((await laptop.attempt(getDashboard, {}, companyId)).value).toMatchObject({
      grade,
      fixNext,
    });
    const { value: portfolio } = await laptop.attempt(listClients, {});
    expect(portfolio.companies[0].posture.grade.isStale).toBe(true);
  });
});
