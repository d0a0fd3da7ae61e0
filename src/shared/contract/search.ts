import { z } from 'zod';
import { FILTER_PAGES, type FilterPage } from '../domain/filter-pages.ts';
import { done, id, requiredText, text } from './fields.ts';
import { defineRoute } from './route.ts';

const PATH = '/api/v1/user/saved-filters';

const savedFilter = z.object({
  id,
  page: z.string().describe("The list's path in the app."),
  name: z.string(),
  query: z.string().describe("The query of the list's address, without the question mark."),
  onlyIn: id.nullable().describe('The company whose accounts or entities it names, if it does.'),
});

export type SavedFilter = z.infer<typeof savedFilter>;

export const filterName = z.object({ name: requiredText('Give the filter a name.', 60) });

export const listSavedFilters = defineRoute({
  method: 'GET',
  path: PATH,
  summary: "The user's saved filters, by name",
  access: 'user',
  input: z.object({}),
  output: z.object({ data: z.array(savedFilter) }),
});

export const saveFilter = defineRoute({
  method: 'PUT',
  path: PATH,
  summary: "Save a list's filter. It replaces one of the same name on that page",
  access: 'user',
  input: filterName.extend({
    page: z.enum(Object.keys(FILTER_PAGES) as FilterPage[]),
    query: text(8000).describe('What is no filter of that page is dropped.'),
    madeIn: id.describe('The company on screen.'),
  }),
  output: savedFilter,
});

export const deleteSavedFilter = defineRoute({
  method: 'DELETE',
  path: `${PATH}/:id`,
  summary: 'Delete a saved filter',
  access: 'user',
  input: z.object({ id }),
  output: done,
});
