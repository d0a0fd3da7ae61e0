import { listSavedFilters, type SavedFilter } from '../../shared/contract/search.ts';
import type { UseQueryResult } from '@tanstack/react-query';
import { useCompanyQuery } from './company-data.ts';
import { useSession } from './session.ts';

/** The user's filters that mean something in the company on screen. */
export function useSavedFilters(): UseQueryResult<SavedFilter[]> {
  const { company, seesSecurity } = useSession();
  return useCompanyQuery(
    listSavedFilters,
    {},
    {
      enabled: seesSecurity,
      // They are the user's, so they may have changed in another company.
      staleTime: 0,
      select: ({ data }) => data.filter(({ onlyIn }) => (onlyIn ?? company.id) === company.id),
    },
  );
}
