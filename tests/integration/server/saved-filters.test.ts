import { expect, test } from 'vitest';
import {
  deleteSavedFilter,
  listSavedFilters,
  saveFilter,
} from '../../../src/shared/contract/search.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { startTestServer } from '../../support/server.ts';

onEachDatabase((newPlace) => {
  test('a filter is saved without its drawer, replaced by name, and seen by its user alone', async () => {
    const server = await startTestServer(await newPlace());
    const [ada, other] = [await server.addUser(), await server.addUser()];
    const save = (name: string, query: string) =>
      ada.attempt(saveFilter, { page: '/cloudSecurity', name, query, madeIn: ada.companyId });
    const saved = async (user = ada) => (await user.call(listSavedFilters, {})).data;

    await save('urgent', 'priority=2');
    await save(' Urgent ', '?page=3&priority=1&opportunity=abc&q=caf%C3%A9+%26+%00');
    await save('Production', 'source=one');
    expect(await saved()).toMatchObject([
      { name: 'Production', query: 'source=one', onlyIn: ada.companyId },
      { name: 'Urgent', query: 'q=caf%C3%A9+%26+%00&priority=1', onlyIn: null },
    ]);
    expect(await save('Urgent', 'page=2')).toMatchObject({ error: { field: 'query' } });
    expect(await save(' ', 'q=a')).toMatchObject({ error: { field: 'name' } });

    const { id } = (await saved())[0]!;
    expect(await saved(other)).toEqual([]);
    expect(await other.attempt(deleteSavedFilter, { id })).toMatchObject({
      error: { code: 'NOT_FOUND' },
    });
    await ada.call(deleteSavedFilter, { id });
    expect((await saved()).map(({ name }) => name)).toEqual(['Urgent']);

    const rows = Array.from({ length: 499 }, (_, at) => ({
      id: `${at}`,
      user_id: ada.userId,
      page: '/assets',
      name: `${at}`,
      query: 'type=a',
    }));
    await server.services.database.write(null, (db) =>
      db.insertInto('saved_filters').values(rows).execute(),
    );
    expect(await save('One more', 'q=a')).toMatchObject({ error: { code: 'TOO_LARGE' } });
    expect(await save('Urgent', 'q=a')).toMatchObject({ ok: true });
  });
});
