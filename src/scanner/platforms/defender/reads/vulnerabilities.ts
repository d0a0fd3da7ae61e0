import { z } from 'zod';
import { sortedSet } from '../../../engine/order.ts';
import { known } from '../../../engine/parse.ts';
import { type DefenderClient, equals } from '../client.ts';
import { type DefenderReads, detail } from '../define.ts';

const CALL = '/api/vulnerabilities';
const SERIOUS = ['Critical', 'High'];
const CATALOGUE_PAGE = 8000;
/** OData servers limit the size of a filter. */
const IDS_IN_A_FILTER = 15;
/** Beyond this, reading every serious vulnerability that Microsoft knows takes fewer calls. */
const MOST_ASKED_BY_ID = 900;

const exposure = z.object({ machineId: z.string(), cveId: z.string() });
const vulnerability = z.object({
  id: z.string(),
  severity: z.string().nullish(),
  publicExploit: z.boolean().nullish(),
});

const BY_SEVERITY = SERIOUS.map((severity) => equals('severity', severity));

/** Whether each has a public exploit. The list of exposures does not say. */
async function lookUp(
  defender: DefenderClient,
  ids: readonly string[],
): Promise<Map<string, boolean | null | undefined>> {
  const byId = Array.from({ length: Math.ceil(ids.length / IDS_IN_A_FILTER) }, (_, index) =>
    ids
      .slice(index * IDS_IN_A_FILTER, (index + 1) * IDS_IN_A_FILTER)
      .map((id) => equals('id', id))
      .join(' or '),
  );
  const found = new Map<string, boolean | null | undefined>();
  for (const filter of ids.length > MOST_ASKED_BY_ID ? BY_SEVERITY : byId) {
    const rows = await defender.list(CALL, vulnerability, { filter, top: CATALOGUE_PAGE });
    for (const { id, publicExploit } of rows) found.set(id, publicExploit);
  }
  return found;
}

async function readExploits(defender: DefenderClient): Promise<Map<string, string[]>> {
  const lists = await Promise.all(
    BY_SEVERITY.map((filter) =>
      defender.list(CALL, exposure, { path: `${CALL}/machinesVulnerabilities`, filter }),
    ),
  );
  const exposures = lists.flat();
  const hasExploit = await lookUp(defender, sortedSet(exposures.map(({ cveId }) => cveId)));
  const exploitable = exposures.filter(({ cveId }) =>
    known(hasExploit.get(cveId), `publicExploit of ${cveId}`),
  );
  return new Map(
    [...Map.groupBy(exploitable, ({ machineId }) => machineId)].map(([id, own]) => [
      id,
      sortedSet(own.map(({ cveId }) => cveId)),
    ]),
  );
}

const ABOUT = { service: 'Vulnerabilities', permission: CALL };

export const vulnerabilityReads: DefenderReads<'exploitsByMachine' | 'exploitable'> = {
  exploitsByMachine: detail({ ...ABOUT, on: 'tenant', isTransient: true, read: readExploits }),
  exploitable: detail({
    ...ABOUT,
    on: 'device',
    needs: ['exploitsByMachine'],
    read: (_defender, { resource }, { exploitsByMachine }) => exploitsByMachine.get(resource) ?? [],
    one: async (defender, { resource }) => {
      const own = await defender.list(CALL, vulnerability, {
        path: `/api/machines/${encodeURIComponent(resource)}/vulnerabilities`,
      });
      const serious = own.filter(({ severity }) => SERIOUS.includes(known(severity, 'severity')));
      return sortedSet(
        serious
          .filter(({ publicExploit }) => known(publicExploit, 'publicExploit'))
          .map(({ id }) => id),
      );
    },
  }),
};
