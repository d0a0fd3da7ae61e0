import { z } from 'zod';
import { ReadError } from '../../../engine/read.ts';
import { detail, type Ms365Reads } from '../define.ts';
import type { Ms365Facts, Risk } from '../facts.ts';
import { by, path } from '../graph/calls.ts';
import { orMissing, unlicensedGap } from '../graph/failures.ts';
import type { Graph } from '../graph/graph.ts';
import { readLicences } from './tenant.ts';
import { timestamp } from './users.ts';

const SIGN_INS = 'GET /users?$select=signInActivity';
const RISKS = 'GET /identityProtection/riskyUsers';
/** Before this Microsoft recorded only attempts. */
const SUCCESSES_KEPT_SINCE = '2023-12-01';

// Graph at times writes "never" as the year 1.
const signInTime = timestamp.nullable().transform((at) => (at?.startsWith('0001') ? null : at));

/** Null if no sign-in has succeeded, and undefined if Graph does not say. */
const activity = z
  .object({
    id: z.string(),
    signInActivity: z
      .object({
        lastSuccessfulSignInDateTime: signInTime.optional(),
        lastSignInDateTime: signInTime.optional(),
      })
      .nullish(),
  })
  .transform(({ id, signInActivity }): [string, string | null | undefined] => {
    if (!signInActivity) return [id, null];
    const { lastSuccessfulSignInDateTime: succeeded, lastSignInDateTime: tried } = signInActivity;
    return [id, !succeeded && tried && tried < SUCCESSES_KEPT_SINCE ? tried : succeeded];
  });

const riskyUser = z
  .object({ id: z.string(), riskLevel: z.string(), riskState: z.string() })
  .transform(({ id, riskLevel, riskState }): [string, Risk] => [
    id,
    { level: riskLevel, state: riskState },
  ]);

async function lastSignInOf(graph: Graph, id: string): Promise<string | null> {
  const [, at] = await graph.batchGet(
    SIGN_INS,
    path`/users/${id}?$select=id,signInActivity`,
    activity,
  );
  if (at === undefined) throw new Error('lastSuccessfulSignInDateTime is missing.');
  return at;
}

/** Without P2 Graph may still answer, with less than it knows. */
function needP2({ P2 }: Ms365Facts['licences']): void {
  if (!P2) throw new ReadError(unlicensedGap('P2', RISKS));
}

export const activityReads: Ms365Reads<'signIns' | 'lastSignIn' | 'risks' | 'risk'> = {
  // Apart from the listing of users, because without P1 the whole request fails.
  signIns: detail({
    ...by(SIGN_INS),
    on: 'tenant',
    isTransient: true,
    read: async (graph): Promise<Ms365Facts['signIns']> =>
      new Map(await graph.list(SIGN_INS, '/users?$top=500&$select=id,signInActivity', activity)),
  }),
  lastSignIn: detail({
    ...by(SIGN_INS),
    on: 'user',
    needs: ['signIns'],
    read: (graph, { resource }, { signIns }) => {
      const at = signIns.get(resource);
      return at === undefined ? lastSignInOf(graph, resource) : at;
    },
    one: (graph, { resource }) => lastSignInOf(graph, resource),
  }),
  risks: detail({
    ...by(RISKS),
    on: 'tenant',
    needs: ['licences'],
    isTransient: true,
    read: async (graph, _tenant, { licences }): Promise<Ms365Facts['risks']> => {
      needP2(licences);
      return new Map(await graph.list(RISKS, '/identityProtection/riskyUsers?$top=500', riskyUser));
    },
  }),
  risk: detail({
    ...by(RISKS),
    on: 'user',
    needs: ['risks'],
    read: (_graph, { resource }, { risks }) => risks.get(resource) ?? null,
    one: async (graph, { resource }) => {
      needP2(await readLicences(graph));
      const address = path`/identityProtection/riskyUsers/${resource}`;
      return (await orMissing(graph.get(RISKS, address, riskyUser)))?.[1] ?? null;
    },
  }),
};
