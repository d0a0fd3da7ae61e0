import type { z } from 'zod';
import type { Role } from '../domain/role.ts';

export interface Route<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  /** `:name` segments come from the input; the rest is the query, or the body of a POST or PUT. */
  path: string;
  summary: string;
  /** Anyone, any signed-in user, the server's operator, or these roles in the request's company. */
  access: 'public' | 'user' | 'operator' | readonly Role[];
  /** Open to a user whose email is not verified yet. */
  beforeVerification?: true;
  /** Open on every plan. Other routes of a company need ESSENTIAL. */
  anyPlan?: true;
  /** Starts new work, which a company whose subscription has lapsed cannot. */
  needsSubscription?: true;
  /** Closed to a provider's staff in company mode. */
  ownCompanyOnly?: true;
  /** Closed to the sample company and its guest, because it reaches real people. */
  notInSample?: true;
  /** Checks a password or code, or sends mail, so attempts are limited. */
  throttled?: true;
  /**
   * A `file` route answers with a download. A `stream` sends each item of its output array as a
   * line of JSON. An `upload` takes its input's `content` as the raw body, and the rest as the query.
   */
  kind?: 'json' | 'file' | 'stream' | 'upload';
  /** The size limit of an upload. */
  mostMegabytes?: number;
  /** A file that a `<video>` may name as its source, and fetch in ranges. */
  isMedia?: true;
  /** Tells the holder of the session token to keep the answer's `token`, or to forget its own. */
  session?: 'opens' | 'closes';
  input: Input;
  output: Output;
}

export type RouteInput<R extends Route> = z.input<R['input']>;
export type RouteOutput<R extends Route> = z.output<R['output']>;

export function defineRoute<const R extends Route>(route: R): R {
  return route;
}

export function routeKey(route: Route): string {
  return `${route.method} ${route.path}`;
}

export function pathParameters(route: Route): string[] {
  return route.path
    .split('/')
    .filter((segment) => segment.startsWith(':'))
    .map((segment) => segment.slice(1));
}

export function hasJsonBody(route: Route): boolean {
  return route.kind !== 'upload' && (route.method === 'POST' || route.method === 'PUT');
}

/** Names the company of a request whose input does not. The default is the user's own. */
export const COMPANY_HEADER = 'x-parapet-company';

/** With the value `cookie`, a sign-in sets an HttpOnly cookie instead of returning the token. */
export const SESSION_HEADER = 'x-parapet-session';

/** One item of a `stream` route's output. */
export type RouteEvent<R extends Route> = RouteOutput<R> extends (infer Event)[] ? Event : never;

export const UPLOAD_TYPE = 'application/octet-stream';
