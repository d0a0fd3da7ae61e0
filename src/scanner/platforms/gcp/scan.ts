import type { AccountConnection } from '../../engine/multi-account.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { byName, refuseToBegin } from '../cloud/accounts.ts';
import { catalogue } from './catalogue.ts';
import { GoogleCloud } from './client.ts';
import type { GcpConnection } from './connection.ts';
import { projectAsset } from './define.ts';
import { openProject, projectSchema } from './project.ts';

export async function listProjects(
  connection: GcpConnection,
): Promise<{ account: string; name: string }[]> {
  const google = new GoogleCloud(connection);
  const call = 'resourcemanager.projects.search';
  try {
    const all = await google.list(call, 'projects', projectSchema).catch(refuseToBegin(call));
    return byName(
      all.flatMap(({ account, name, isActive }) => (isActive ? { account, name } : [])),
    );
  } finally {
    google.close();
  }
}

export async function scanGcp(
  connection: GcpConnection & AccountConnection,
  options: ScanOptions,
): Promise<ScanResult> {
  const google = new GoogleCloud(connection, options.signal);
  try {
    const client = await openProject(google, connection.account, options.signal);
    const { account, name } = client;
    const root = projectAsset(account, name);
    return await runScan(catalogue, { client, account, root, ancestorOf: () => root }, options);
  } finally {
    google.close();
  }
}
