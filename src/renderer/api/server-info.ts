import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { getServerInfo } from '../../shared/contract/auth.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { call } from './call.ts';

export function useServerInfo(): UseQueryResult<RouteOutput<typeof getServerInfo>> {
  return useQuery({ queryKey: ['server'], queryFn: () => call(getServerInfo, {}) });
}
