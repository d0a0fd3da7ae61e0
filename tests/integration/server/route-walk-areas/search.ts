import { saveFilter } from '../../../../src/shared/contract/search.ts';
import { MARKER, type WalkArea } from './area.ts';

export const search: WalkArea = {
  async furnish(admin) {
    const filter = { page: '/assets', query: 'type=bucket', madeIn: admin.companyId } as const;
    const { id } = await admin.call(saveFilter, { ...filter, name: MARKER });
    return ({ path }) =>
      path.includes('/saved-filters') ? { ...filter, id, name: 'Buckets' } : undefined;
  },
};
