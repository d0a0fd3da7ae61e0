import { deleteSavedFilter, listSavedFilters, saveFilter } from '../../shared/contract/search.ts';
import { filterIn, namesOneCompany } from '../../shared/domain/filter-pages.ts';
import { searchKey } from '../../shared/domain/search-key.ts';
import { AppError } from '../app-error.ts';
import { handle, type Handler } from '../http/handle.ts';
import { derivedId } from '../ids.ts';

const MOST_FILTERS = 500;

const list = handle(listSavedFilters, async (_input, { user, services }) => {
  const filters = await services.database.read((db) =>
    db
      .selectFrom('saved_filters')
      .select(['id', 'page', 'name', 'query', 'only_in as onlyIn'])
      .where('user_id', '=', user.id)
      .execute(),
  );
  return { data: filters.toSorted((a, b) => a.name.localeCompare(b.name, 'en')) };
});

const save = handle(saveFilter, ({ page, name, madeIn, ...given }, { user, services }) => {
  const query = filterIn(page, given.query);
  if (query === '') {
    throw new AppError('INVALID_INPUT', 'Search or filter the list before saving.', {
      field: 'query',
    });
  }
  const onlyIn = namesOneCompany(query) ? madeIn : null;
  const id = derivedId('filter', user.id, page, searchKey(name), onlyIn ?? '');
  return services.database.write(null, async (db) => {
    await db.deleteFrom('saved_filters').where('id', '=', id).execute();
    const others = await db
      .selectFrom('saved_filters')
      .select('id')
      .where('user_id', '=', user.id)
      .execute();
    if (others.length >= MOST_FILTERS) {
      throw new AppError('TOO_LARGE', `At most ${MOST_FILTERS} filters can be saved.`, {
        cure: 'Delete one first.',
      });
    }
    await db
      .insertInto('saved_filters')
      .values({ id, user_id: user.id, page, name, query, only_in: onlyIn })
      .execute();
    return { id, page, name, query, onlyIn };
  });
});

const remove = handle(deleteSavedFilter, async ({ id }, { user, services }) => {
  const deleted = await services.database.write(null, (db) =>
    db
      .deleteFrom('saved_filters')
      .where('id', '=', id)
      .where('user_id', '=', user.id)
      .returning('id')
      .executeTakeFirst(),
  );
  if (!deleted) throw new AppError('NOT_FOUND', 'You have no such saved filter.');
  return { success: true as const };
});

export const searchHandlers: readonly Handler[] = [list, save, remove];
