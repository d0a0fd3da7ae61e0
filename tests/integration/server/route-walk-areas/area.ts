import type { Route } from '../../../../src/shared/contract/route.ts';
import type { addProvider } from '../../../support/server-providers.ts';
import type { TestServer } from '../../../support/server.ts';

/** In the name of everything that the company has, so that any leak shows. */
export const MARKER = 'marker-of-the-company';

/** What the walk knows of one feature. Patterns are tried on `METHOD /path`. */
export interface WalkArea {
  /** Gives the company one of each thing, and answers with the input values of each route. */
  furnish?: (
    admin: Awaited<ReturnType<typeof addProvider>>,
    server: TestServer,
    has: { sourceId: string; memberId: string },
  ) => Promise<(route: Route) => Record<string, unknown> | undefined>;
  ownAccount?: RegExp;
  EMPLOYEE?: RegExp;
  TRUST_MANAGE?: RegExp;
  /** What those two roles are meant to see or change of the company, so it is not walked in vain. */
  sharedWithRoles?: RegExp;
  notInCompanyMode?: RegExp;
  onTrainingPlan?: RegExp;
  startsWork?: RegExp;
  /** Changes that write no audit entry. */
  unaudited?: RegExp;
  /** They take a list or a filter, and skip what is not the caller's. */
  skipsForeignIds?: RegExp;
}
