import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useLocation } from 'react-router-dom';
import type { Route, RouteInput, RouteOutput } from '../../../shared/contract/route.ts';
import { call } from '../../api/call.ts';

/** Calls a route from outside any company. */
export function useEntryCall<R extends Route>(
  route: R,
  outcomes: { onSuccess?: (output: RouteOutput<R>) => void; onError?: (error: Error) => void } = {},
): UseMutationResult<RouteOutput<R>, Error, RouteInput<R>> {
  return useMutation({
    mutationFn: (input: RouteInput<R>) => call(route, input),
    onSuccess: (output) => outcomes.onSuccess?.(output),
    onError: (error) => outcomes.onError?.(error),
  });
}

/** The token of a link in a mail. */
export function useLinkToken(): string | null {
  return new URLSearchParams(useLocation().hash.slice(1)).get('token');
}

/** People paste the code, or the whole link that holds it. */
export function pastedToken(text: string): string {
  return text.trim().replace(/^.*(#token=|\/invite\/)/, '');
}
