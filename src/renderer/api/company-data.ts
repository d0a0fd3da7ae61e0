import {
  useMutation,
  useQueries,
  useQuery,
  type QueryFunction,
  type QueryKey,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import {
  routeKey,
  type Route,
  type RouteInput,
  type RouteOutput,
} from '../../shared/contract/route.ts';
import { call } from './call.ts';
import { queryClient } from './query-client.ts';
import { useChosenCompanies, useSession } from './session.ts';

export type QueryOptions<R extends Route, Data> = Omit<
  UseQueryOptions<RouteOutput<R>, Error, Data>,
  'queryKey' | 'queryFn'
>;

interface MutationOptions<R extends Route> {
  /** The reads that it makes stale. It stays pending until those on screen are fresh again. */
  refreshes?: readonly Route[];
  onSuccess?: (output: RouteOutput<R>) => void;
  onError?: (error: Error) => void;
}

/** Reads a route for the company on screen. */
export function useCompanyQuery<R extends Route, Data = RouteOutput<R>>(
  route: R,
  input: RouteInput<R>,
  options?: QueryOptions<R, Data>,
): UseQueryResult<Data> {
  const companyId = useSession().company.id;
  return useQuery<RouteOutput<R>, Error, Data>({ ...queryOf(companyId, route, input), ...options });
}

/** The same, once for each input. */
export function useCompanyQueries<R extends Route>(
  route: R,
  inputs: readonly RouteInput<R>[],
): UseQueryResult<RouteOutput<R>>[] {
  const companyId = useSession().company.id;
  return useQueries({ queries: inputs.map((input) => queryOf(companyId, route, input)) });
}

function queryOf<R extends Route>(
  companyId: string,
  route: R,
  input: RouteInput<R>,
): { queryKey: QueryKey; queryFn: QueryFunction<RouteOutput<R>> } {
  return {
    queryKey: [companyId, routeKey(route), input],
    queryFn: ({ signal }) => call(route, input, { companyId, signal }),
  };
}

/** Calls a route on demand for the company on screen. */
export function useCompanyMutation<R extends Route>(
  route: R,
  { refreshes = [], onSuccess, onError }: MutationOptions<R> = {},
): UseMutationResult<RouteOutput<R>, Error, RouteInput<R>> {
  const { company, member } = useSession();
  const companyId = company.id;
  // An answer that comes after a switch must not speak, or change the address, in the next company.
  const isOnScreen = (): boolean => useChosenCompanies.getState()[member.userId] === companyId;
  return useMutation({
    mutationFn: (input: RouteInput<R>) => call(route, input, { companyId }),
    onSuccess: async (output) => {
      await refresh(companyId, refreshes);
      if (isOnScreen()) onSuccess?.(output);
    },
    onError: (error) => {
      if (isOnScreen()) onError?.(error);
    },
  });
}

export async function refresh(companyId: string, routes: readonly Route[]): Promise<void> {
  await Promise.all(
    routes.map((route) =>
      queryClient.invalidateQueries({ queryKey: [companyId, routeKey(route)] }),
    ),
  );
}
