import type { z } from 'zod';
import type { Route, RouteInput } from '../../shared/contract/route.ts';
import type { Part } from '../../shared/offline/part.ts';
import type { CompanyAccess } from '../companies/access.ts';
import type { ServerDb } from '../db/database.ts';
import type { CompanyTables } from '../db/schema.ts';
import { scopeTo, type CompanyDb } from '../db/tenant.ts';
import type { CompanyContext, Handler, UserContext } from '../http/handle.ts';
import type { Services } from '../services.ts';

/** One company at one moment. */
export interface Snapshot {
  db: CompanyDb;
  services: Services;
  /** Who is asking. It reads this snapshot, and cannot write. */
  context: CompanyContext;
  /** What a route answers online, from its own handler among these. */
  ask: <R extends Route>(
    handlers: readonly Handler[],
    route: R,
    input: RouteInput<R>,
  ) => Promise<z.output<R['output']>>;
}

/**
 * Takes a snapshot for a short piece of work. Other requests are served between two looks, and the
 * part is read again if its revision has changed meanwhile.
 */
export type Look = <Result>(work: (snapshot: Snapshot) => Promise<Result>) => Promise<Result>;

type Tables = readonly (keyof CompanyTables)[];

/** The server's half of a part. */
export interface PartReader<Document = unknown> {
  part: Part<Document>;
  /** By default, every company whose findings the user may see has it. */
  appliesTo?: (company: CompanyAccess) => boolean;
  /**
   * Any write to the company makes a new revision, except to the tables that the part ignores; or
   * else only a write to those that it follows. One that shows more than the company's own tables
   * is read at each sync, and goes by its `content`.
   */
  revision: 'content' | { ignores?: Tables; follows?: Tables; isDaily?: true };
  /** Runs before the first look, and may write. */
  prepare?: (context: CompanyContext) => Promise<unknown>;
  /** `share` of its usual size: 1, and then less each time that the document is too large. */
  read: (look: Look, share: number) => Promise<Document>;
}

/** For the parts that show no people or devices. */
export const PEOPLE_TABLES = [
  'rosters',
  'person_accounts',
  'account_choices',
  'people',
  'people_summaries',
  'mfa_days',
  'devices',
  'device_owners',
] as const;

function readOnly(): never {
  throw new Error('A snapshot cannot be written to.');
}

export function snapshotOf(server: ServerDb, company: CompanyAccess, user: UserContext): Snapshot {
  const db = scopeTo(server, company.id);
  const services: Services = {
    ...user.services,
    database: { ...user.services.database, read: (work) => work(server), write: readOnly },
  };
  const context: CompanyContext = {
    ...user,
    services,
    company,
    tenant: { read: (work) => work(db), write: readOnly },
    audit: readOnly,
  };
  return {
    db,
    services,
    context,
    async ask(handlers, route, input) {
      const handler = handlers.find((each) => each.route === route);
      if (!handler) throw new Error(`${route.path} is not among these handlers.`);
      return (await handler.run(route.input.parse(input), context)) as never;
    },
  };
}
