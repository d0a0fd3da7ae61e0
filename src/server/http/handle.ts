import type { z } from 'zod';
import type { Route, RouteEvent } from '../../shared/contract/route.ts';

import type { Session } from '../auth/sessions.ts';
import type { CompanyAccess } from '../companies/access.ts';
import type { Tenant } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';
import type { Services } from '../services.ts';

export interface PublicContext {
  services: Services;
  /** Aborts when the caller stops waiting. */
  signal: AbortSignal;
  /** The caller's browser or app, in words. */
  device: string;
  /** Unchecked: a public route may be called with any token, or none. */
  presentedToken?: string;
  /** It came through the port that colleagues use. */
  isFromColleague?: boolean;
}

export interface UserContext extends PublicContext, Session {}

export interface CompanyContext extends UserContext {
  company: CompanyAccess;
  tenant: Tenant;
  /** Adds to the company's audit log, in the transaction that makes the change. */
  audit: (tx: Transaction, action: string, detail: string) => Promise<void>;
}

type ContextOf<R extends Route> = R['access'] extends 'public'
  ? PublicContext
  : R['access'] extends 'user' | 'operator'
    ? UserContext
    : CompanyContext;

type InputOf<R extends Route> = R['kind'] extends 'upload'
  ? Omit<z.output<R['input']>, 'content'> & { content: AsyncIterable<Uint8Array> }
  : z.output<R['input']>;

/** A file that is too large to hold at once. */
export interface StreamedFile {
  fileName: string;
  contentType: string;
  content: AsyncIterable<Uint8Array>;
}

type OutputOf<R extends Route> = R['kind'] extends 'stream'
  ? AsyncIterable<RouteEvent<R>>
  : z.input<R['output']> | (R['kind'] extends 'file' ? StreamedFile : never);

export interface Handler {
  route: Route;
  run: (input: unknown, context: PublicContext) => Promise<unknown>;
}

/** Pairs a route with its code. `addRoute` checks access and parses the input before it runs. */
export function handle<R extends Route>(
  route: R,
  run: (input: InputOf<R>, context: ContextOf<R>) => Promise<OutputOf<R>>,
): Handler {
  return { route, run: run as Handler['run'] };
}
