import { z } from 'zod';
import type { BridgeCall } from '../shared/bridge.ts';
import { callRoute, type Transport } from '../shared/client.ts';
import type { Outcome } from '../shared/contract/errors.ts';
import { pathParameters, routeKey, type Route } from '../shared/contract/route.ts';
import { ROUTES } from '../shared/contract/routes.ts';
import { refusal } from '../shared/refusal.ts';
import type { Session } from './session.ts';

/** The main process's side of the bridge. What the renderer sends is not trusted. */
export interface Calls {
  call: (call: unknown) => Promise<Outcome<unknown>>;
  cancel: (id: unknown) => void;
}

const callSchema: z.ZodType<BridgeCall> = z.strictObject({
  id: z.string().min(1).max(100),
  route: z.string().max(200),
  input: z.record(z.string(), z.unknown()),
  companyId: z.string().max(200).optional(),
});
const withToken = z.looseObject({ token: z.string().optional() });
const ROUTES_BY_KEY = new Map(ROUTES.map((route) => [routeKey(route), route]));

export function createCalls(transport: Transport, session: Session): Calls {
  const underWay = new Map<unknown, AbortController>();

  async function call(untrusted: unknown): Promise<Outcome<unknown>> {
    const { data: request } = callSchema.safeParse(untrusted);
    if (!request) return refusal('INVALID_INPUT', 'The call is not in the form the bridge takes.');
    const route = ROUTES_BY_KEY.get(request.route);
    if (!route) return refusal('NOT_FOUND', `The API has no route "${request.route}".`);
    const stray = pathParameters(route).find((name) => !isPathSegment(request.input[name]));
    if (stray) return refusal('INVALID_INPUT', `"${stray}" is missing or is not an id.`);

    const controller = new AbortController();
    underWay.set(request.id, controller);
    try {
      return await callAsUser(route, request, controller.signal);
    } finally {
      underWay.delete(request.id);
    }
  }

  async function callAsUser(
    route: Route,
    { input, companyId }: BridgeCall,
    signal: AbortSignal,
  ): Promise<Outcome<unknown>> {
    const sent = session.token();
    const headers = sent === null ? undefined : { authorization: `Bearer ${sent}` };
    const outcome = await callRoute(transport, route, input, { companyId, headers, signal });

    if (outcome.ok && route.session === 'opens') {
      const { token, ...value } = withToken.parse(outcome.value);
      // A sign-in that still needs its MFA code has none.
      if (token !== undefined) await session.setToken(token);
      return { ok: true, value };
    }
    const hasEnded =
      route.session === 'closes' || (!outcome.ok && outcome.error.code === 'UNAUTHENTICATED');
    // A late answer about an earlier session must not end the present one.
    if (hasEnded && sent !== null && sent === session.token()) await session.setToken(null);
    return outcome;
  }

  return { call, cancel: (id) => underWay.get(id)?.abort() };
}

/** An empty or dotted segment would lead to another route than the one that was checked. */
function isPathSegment(value: unknown): boolean {
  return typeof value === 'number' || (typeof value === 'string' && !/^\.{0,2}$/.test(value));
}
