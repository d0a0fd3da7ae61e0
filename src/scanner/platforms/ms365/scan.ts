import { z } from 'zod';
import { assetRef } from '../../engine/asset-ref.ts';
import { known } from '../../engine/parse.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import { gapOf } from '../../engine/read.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { cannotBegin } from '../../engine/token-api.ts';
import { catalogue } from './catalogue.ts';
import type { Ms365Connection } from './connection.ts';
import { Graph } from './graph/graph.ts';
import { readSecurityDefaults } from './reads/settings.ts';

const ORGANIZATION = 'GET /organization';

const organization = z.object({ id: z.string(), displayName: z.string().nullish() });

interface Tenant {
  account: string;
  name: string;
}

async function withTenant<Value>(
  connection: Ms365Connection,
  signal: AbortSignal | undefined,
  work: (graph: Graph, tenant: Tenant) => Promise<Value>,
): Promise<Value> {
  const graph = new Graph(connection, signal);
  try {
    const { id, displayName } = await graph
      .list(ORGANIZATION, '/organization?$select=id,displayName', organization)
      .then(([first]) => known(first, 'the organization'))
      .catch((error: unknown) => {
        signal?.throwIfAborted();
        throw cannotBegin(error, ORGANIZATION);
      });
    return await work(graph, { account: id, name: displayName || id });
  } finally {
    graph.close();
  }
}

export function identifyTenant(connection: Ms365Connection): Promise<Tenant> {
  return withTenant(connection, undefined, async (graph, tenant) => {
    // Any user can read the organization. Its policies take a role, as most of a scan does.
    await readSecurityDefaults(graph).catch((error: unknown) => {
      if (gapOf(error, ORGANIZATION).cause === 'denied') throw cannotBegin(error, ORGANIZATION);
    });
    return tenant;
  });
}

export function scanTenant(connection: Ms365Connection, options: ScanOptions): Promise<ScanResult> {
  return withTenant(connection, options.signal, (client, { account, name }) => {
    const root = assetRef('tenant', account, name);
    return runScan(catalogue, { client, account, root, ancestorOf: () => root }, options);
  });
}
