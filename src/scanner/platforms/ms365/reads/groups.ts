import { z } from 'zod';
import { gapOf, type Listed, Unread } from '../../../engine/read.ts';
import { listed, listing, type Ms365Reads } from '../define.ts';
import type { Ms365Facts } from '../facts.ts';
import { by, path } from '../graph/calls.ts';
import { orMissing } from '../graph/failures.ts';
import { timestamp } from './users.ts';

const groupSchema = z.object({
  id: z.string(),
  displayName: z.string().nullish(),
  createdDateTime: timestamp.nullish(),
  groupTypes: z.array(z.string()),
  visibility: z.string().nullish(),
});

const FIELDS = `$select=${Object.keys(groupSchema.shape).join()}`;

function ifUnified(group: z.output<typeof groupSchema> | null): Listed<Ms365Facts['group']>[] {
  if (!group?.groupTypes.includes('Unified')) return [];
  const { visibility } = group;
  const fact = visibility
    ? { visibility }
    : new Unread(gapOf('visibility is missing.', 'GET /groups'));
  return [listed('group', group, fact)];
}

export const groupReads: Ms365Reads<'group'> = {
  group: listing({
    ...by('GET /groups'),
    on: 'tenant',
    lists: 'group',
    list: async (graph) =>
      (await graph.list('GET /groups', `/groups?$top=999&${FIELDS}`, groupSchema)).flatMap(
        ifUnified,
      ),
    one: async (graph, { resource }) =>
      ifUnified(
        await orMissing(graph.get('GET /groups', path`/groups/${resource}?` + FIELDS, groupSchema)),
      ),
  }),
};
