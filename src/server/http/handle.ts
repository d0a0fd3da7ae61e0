import type { z } from 'zod';
import type { Route } from '../../shared/contract/route.ts';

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

export interface Handler {
  route: Route;
  run: (input: unknown, context: PublicContext) => Promise<unknown>;
}

/** Pairs a route with its code. `addRoute` checks access and parses the input before it runs. */
export function handle<R extends Route>(
  route: R,
  run: (input: z.output<R['input']>, context: ContextOf<R>) => Promise<z.input<R['output']>>,
): Handler {
  return { route, run: run as Handler['run'] };
}
