import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import {
  changeAssets,
  exportAssets,
  getAsset,
  getAssetFacets,
  listAssets,
} from '../../../src/shared/contract/assets.ts';
import {
  createEntity,
  deleteEntity,
  getEntity,
  listAssetEntities,
  listEntities,
  renameEntity,
} from '../../../src/shared/contract/entities.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addSource, PUBLIC_ACL } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer } from '../../support/server.ts';

const FAILS = { [PUBLIC_ACL]: 'fail' } as const;

onEachDatabase((newPlace) => {
  async function setUp() {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS });
    const admin = await server.addUser();
    const first = await addSource(server, admin);
    const second = await addSource(server, admin, '210987654321');
    await first.store({ '=SUM(A1)': FAILS, Émile: FAILS, '100%': FAILS });
    await second.store({ logs: FAILS, 'logs-😀': FAILS });
    const list = async (filter = {}) =>
      (await admin.call(listAssets, { type: 'bucket', ...filter })).data;
    const names = async (filter = {}) => (await list(filter)).map(({ name }) => name);
    return { admin, first, second, list, names };
  }

  test('the inventory is searched, filtered and paged, and follows each scan', async () => {
    const { admin, first, second, names } = await setUp();
    expect(await names({ search: 'ÉMI' })).toEqual(['Émile']);
    expect(await names({ search: '%' })).toEqual(['100%']);
    expect(await names({ integrationId: second.id })).toEqual(['logs', 'logs-😀']);
    expect(await names({ region: 'nowhere' })).toEqual([]);
    const paged = [];
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page = await admin.call(listAssets, { type: 'bucket', limit: 2, cursor });
      expect(page.total).toBe(5);
      paged.push(...page.data.map(({ name }) => name));
      cursor = page.nextCursor;
    }
    expect(paged).toEqual(await names());

    await first.store({ Émile: FAILS, new: FAILS });
    expect(await names({ integrationId: first.id })).toEqual(['new', 'Émile']);
    const facets = (await admin.call(getAssetFacets, {})).data.filter(
      ({ type }) => type === 'bucket',
    );
    expect(facets.map(({ assets }) => assets)).toEqual([2, 2]);
  });

  test('entities are assigned in bulk, survive rescans, and go without their assets', async () => {
    const { admin, second, list, names } = await setUp();
    const team = await admin.call(createEntity, { name: ' Payments ' });
    expect(await admin.refusal(createEntity, { name: 'PAYMENTS' })).toMatchObject({
      code: 'CONFLICT',
      field: 'name',
    });
    expect(
      await admin.call(changeAssets, { filter: { search: 'logs' }, addEntityId: team.id }),
    ).toEqual({ changed: 2 });
    await admin.call(renameEntity, { id: team.id, name: 'Billing' });
    await second.store({ logs: FAILS });
    expect(await admin.call(getEntity, team)).toEqual({ id: team.id, name: 'Billing', assets: 1 });
    const [logs] = await list({ entityId: team.id });
    expect((await admin.call(listAssetEntities, logs!)).data).toEqual([
      { id: team.id, name: 'Billing' },
    ]);

    expect(
      (await admin.refusal(changeAssets, { ids: [logs!.id, 'made-up'], removeEntityId: team.id }))
        .code,
    ).toBe('NOT_FOUND');
    expect((await admin.refusal(changeAssets, { owner: 'Everyone' })).code).toBe('INVALID_INPUT');
    const misspelt = { filter: { entity: team.id } as object, owner: 'Everyone' };
    expect((await admin.refusal(changeAssets, misspelt)).code).toBe('INVALID_INPUT');
    await admin.call(changeAssets, { ids: [logs!.id], removeEntityId: team.id });
    expect(await names({ entityId: team.id })).toEqual([]);
    await admin.call(deleteEntity, team);
    expect((await admin.call(listEntities, {})).data).toEqual([]);
    expect(await names()).toHaveLength(4);
  });

  test('criticality and owners move the ranking, and are exported as text', async () => {
    const { admin, first, second, list } = await setUp();
    const top = async () => (await admin.call(listOpportunities, {})).nonCompliant[0]!;
    const [logs] = await list({ integrationId: second.id });
    expect(logs).toMatchObject({ owner: null, criticality: null, entities: [] });
    expect((await top()).integration_id).toBe(first.id);
    await admin.call(changeAssets, { ids: [logs!.id], criticality: 'Critical', owner: '@ops' });
    await second.store({ logs: FAILS, 'logs-😀': FAILS });
    expect(await top()).toMatchObject({
      integration_id: second.id,
      rankReasons: expect.arrayContaining(['On a critical asset', '1 with an owner']),
    });
    await admin.call(changeAssets, { ids: [logs!.id], criticality: null });
    expect((await top()).integration_id).toBe(first.id);
    expect((await admin.call(getAsset, logs!)).asset.owner).toBe('@ops');

    const { content } = await admin.call(exportAssets, { type: 'bucket' });
    const rows: Record<string, string>[] = parse(Buffer.from(content), {
      columns: true,
      bom: true,
    });
    expect(rows.map(({ Name, Owner }) => `${Name} ${Owner}`.trim())).toEqual([
      '100%',
      "'=SUM(A1)",
      "logs '@ops",
      'logs-😀',
      'Émile',
    ]);
  });
});
