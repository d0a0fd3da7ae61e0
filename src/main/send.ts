import { z } from 'zod';
import { callRoute, type CallOptions, type Transport } from '../shared/client.ts';
import type { Outcome } from '../shared/contract/errors.ts';
import type { Route, RouteOutput } from '../shared/contract/route.ts';
import type { Session } from './session.ts';

/** Calls a route as the signed-in user. */
export type Send = (
  route: Route,
  input: Record<string, unknown>,
  options: CallOptions,
) => Promise<Outcome<unknown>>;

/** For main's own calls. The server has checked its answer against the same contract. */
export function ask<R extends Route>(
  send: Send,
  route: R,
  input: Parameters<Send>[1],
  options: Parameters<Send>[2],
): Promise<Outcome<RouteOutput<R>>> {
  return send(route, input, options) as Promise<Outcome<RouteOutput<R>>>;
}

const withToken = z.looseObject({ token: z.string().optional() });

/** Adds the session's token to each call, and takes it out of a sign-in's answer. */
export function sendAsUser(transport: Transport, session: Session): Send {
  return async (route, input, options) => {
    const sent = session.token();
    const headers = {
      ...options.headers,
      ...(sent !== null && { authorization: `Bearer ${sent}` }),
    };
    const outcome = await callRoute(transport, route, input, { ...options, headers });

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
  };
}
