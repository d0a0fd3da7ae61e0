import type { APIRequestContext, Page } from '@playwright/test';
import { callRoute } from '../../src/shared/client.ts';
import { ONBOARDING_KEY, setGuideKey } from '../../src/shared/contract/account.ts';
import { register, verifyEmail } from '../../src/shared/contract/auth.ts';
import type { Route, RouteInput, RouteOutput } from '../../src/shared/contract/route.ts';
import type { BrowserServer } from '../support/browser-server.ts';
import type { Mailpit } from '../support/mailpit.ts';
import { ADMIN } from './journey-steps.ts';

/** Calls the API with a browser's cookies, for what a test needs but is not about. */
export function apiOf(request: APIRequestContext, { origin }: BrowserServer) {
  return async <R extends Route>(route: R, input: RouteInput<R>) => {
    const outcome = await callRoute(
      async (path, { method, headers, body }) => {
        const reply = await request.fetch(origin + path, { method, headers, data: body });
        return new Response(await reply.text(), { status: reply.status() });
      },
      route,
      input,
      { headers: { 'x-parapet-session': 'cookie' } },
    );
    if (!outcome.ok) throw new Error(`${route.path}: ${outcome.error.message}`);
    return outcome.value as RouteOutput<R>;
  };
}

/** Leaves the browser signed in as a new admin who is past verification and onboarding. */
export async function signUpByApi(
  { request }: Pick<Page, 'request'>,
  server: BrowserServer,
  { account = ADMIN, mail }: { account?: typeof ADMIN; mail?: Mailpit } = {},
) {
  const api = apiOf(request, server);
  await api(register, { ...account, setupCode: server.url.split('#setup=')[1] });
  const token = (await mail?.next(account.email, /^Verify/))?.link?.split('#token=')[1];
  if (token) await api(verifyEmail, { token });
  await api(setGuideKey, { key: ONBOARDING_KEY });
  return api;
}
