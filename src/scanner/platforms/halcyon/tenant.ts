import { known } from '../../engine/parse.ts';
import { cannotBegin } from '../../engine/token-api.ts';
import { CALLS } from './api.ts';
import { HalcyonClient } from './client.ts';
import type { HalcyonConnection } from './connection.ts';

/** The first call. Halcyon's word counts over the id that was given. */
export async function tenantIdOf(
  halcyon: HalcyonClient,
  { tenantId }: HalcyonConnection,
): Promise<string> {
  const call = CALLS.deploymentGroups(1);
  try {
    const { items } = await halcyon.get(call);
    const told = items.flatMap((group) => group.tenantId?.toLowerCase() ?? []);
    // A list may hold groups that a parent tenant shares.
    const isConfirmed = tenantId !== undefined && told.includes(tenantId);
    return known(isConfirmed ? tenantId : (told[0] ?? tenantId), 'tenantId');
  } catch (error) {
    throw cannotBegin(error, call.name);
  }
}

/** Rejects with a ConnectionError unless the connection can read a tenant. */
export async function identifyTenant(
  connection: HalcyonConnection,
): Promise<{ account: string; name: string }> {
  const halcyon = new HalcyonClient(connection, { now: Date.now() });
  try {
    const account = await tenantIdOf(halcyon, connection);
    // The name is only a label, which the user can change.
    const { name } = await halcyon.get(CALLS.tenant(account)).catch(() => ({ name: '' }));
    return { account, name };
  } finally {
    halcyon.close();
  }
}
