import { callRoute } from '../../src/shared/client.ts';
import type { Route, RouteInput, RouteOutput } from '../../src/shared/contract/route.ts';

/** Calls a server that runs as a process of its own. */
export function httpCaller(origin: () => string, token?: string) {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const attempt = <R extends Route>(route: R, input: RouteInput<R>) =>
    callRoute((path, request) => fetch(origin() + path, request), route, input, { headers });
  return {
    attempt,
    call: async <R extends Route>(route: R, input: RouteInput<R>) => {
      const outcome = await attempt(route, input);
      if (!outcome.ok) throw new Error(`${route.path}: ${outcome.error.message}`);
      return outcome.value as RouteOutput<R>;
    },
  };
}
