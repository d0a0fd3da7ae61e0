import { z } from 'zod';
import { detail, type Ms365Reads } from '../define.ts';
import { by, path } from '../graph/calls.ts';
import { isUnlicensed } from '../graph/failures.ts';
import type { Graph } from '../graph/graph.ts';
import { timestamp } from './users.ts';

const REPORT = '/reports/authenticationMethods/userRegistrationDetails';
const METHODS = 'GET /users/{id}/authentication/methods';

const SECOND_FACTORS = [
  'microsoftAuthenticator',
  'passwordlessMicrosoftAuthenticator',
  'phone',
  'fido2',
  'softwareOath',
  'hardwareOath',
  'windowsHelloForBusiness',
  'platformCredential',
  'external',
];
/** Email only resets a password, and a temporary pass is for registering something else. */
const NOT_SECOND_FACTORS = ['password', 'email', 'temporaryAccessPass', 'qrCodePin'];

const registration = z.object({
  id: z.string(),
  isMfaRegistered: z.boolean(),
  lastUpdatedDateTime: timestamp.nullish(),
});
const method = z
  .object({ '@odata.type': z.string() })
  .transform((one) =>
    one['@odata.type'].replaceAll(/^#microsoft\.graph\.|AuthenticationMethod$/g, ''),
  );

async function hasSecondFactor(graph: Graph, userId: string): Promise<boolean> {
  const kinds = await graph.batchList(
    METHODS,
    path`/users/${userId}/authentication/methods`,
    method,
  );
  if (kinds.some((kind) => SECOND_FACTORS.includes(kind))) return true;
  const stranger = kinds.find((kind) => !NOT_SECOND_FACTORS.includes(kind));
  if (stranger !== undefined) throw new Error(`${stranger} is not a method that Parapet knows.`);
  return false;
}

export const mfaReads: Ms365Reads<'registrations' | 'hasMfa'> = {
  registrations: detail({
    ...by(`GET ${REPORT}`),
    on: 'tenant',
    isTransient: true,
    report: { label: 'MFA registration report', madeAt: ({ madeAt }) => madeAt },
    read: async (
      graph,
    ): Promise<{ madeAt: number | undefined; hasMfa: ReadonlyMap<string, boolean> }> => {
      const rows = await graph
        .list(`GET ${REPORT}`, `${REPORT}?$top=999`, registration)
        .catch((error: unknown) => {
          if (isUnlicensed(error)) return [];
          throw error;
        });
      const newest = rows.reduce(
        (latest, { lastUpdatedDateTime: at }) => Math.max(latest, at ? Date.parse(at) : 0),
        0,
      );
      return {
        madeAt: newest || undefined,
        hasMfa: new Map(rows.map(({ id, isMfaRegistered }) => [id, isMfaRegistered])),
      };
    },
  }),
  hasMfa: detail({
    ...by(METHODS),
    on: 'user',
    needs: ['user', 'registrations'],
    read: (graph, { resource }, { user, registrations }): Promise<boolean> | boolean | null =>
      user.isEnabled
        ? (registrations.hasMfa.get(resource) ?? hasSecondFactor(graph, resource))
        : null,
    one: (graph, { resource }) => hasSecondFactor(graph, resource),
  }),
};
