import { z } from 'zod';
import { assetRef } from '../../engine/asset-ref.ts';
import { ConnectionError } from '../../engine/connection-error.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import { gapOf } from '../../engine/read.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { cannotBegin, type TokenConnection } from '../../engine/token-api.ts';
import { claimsOf } from '../../engine/token-claims.ts';
import { catalogue } from './catalogue.ts';
import { DefenderClient, isNotFound } from './client.ts';

const FIRST_CALL = '/api/machines';

const claims = z.object({ tid: z.string().min(1).max(64), upn: z.string().optional() });

/** Defender has no call that names the tenant. The claim counts once Defender takes the token. */
function tenantIn(token: string): { account: string; name: string } | undefined {
  const told = claimsOf(token, claims);
  return told && { account: told.tid, name: told.upn?.split('@')[1] ?? told.tid };
}

async function tryFirstCall(defender: DefenderClient): Promise<void> {
  await defender
    .get(FIRST_CALL, '?$top=1', z.object({ value: z.array(z.unknown()) }))
    .catch((error: unknown) => {
      if (!isNotFound(error)) throw error;
    });
}

export async function identifyTenant(
  connection: TokenConnection,
): Promise<{ account: string; name: string }> {
  const defender = new DefenderClient(connection, { now: Date.now() });
  try {
    await tryFirstCall(defender);
  } catch (error) {
    throw cannotBegin(error, FIRST_CALL);
  } finally {
    defender.close();
  }
  const tenant = tenantIn(await connection.token());
  if (tenant) return tenant;
  throw new ConnectionError(
    'unexpected',
    'Microsoft’s token does not say which tenant it is for.',
    'Sign in with a work account.',
  );
}

export async function scanTenant(
  connection: TokenConnection,
  options: ScanOptions,
): Promise<ScanResult> {
  const client = new DefenderClient(connection, options);
  try {
    await tryFirstCall(client).catch((error: unknown) => {
      options.signal?.throwIfAborted();
      // A missing licence or permission is no reason to sign in again: each read will name its own.
      const { cause } = gapOf(error, FIRST_CALL);
      if (cause === 'expired' || cause === 'unreachable' || cause === 'throttled')
        throw cannotBegin(error, FIRST_CALL);
    });
    const account = tenantIn(await connection.token())?.account ?? 'unknown';
    const root = assetRef('tenant', account, `Tenant ${account}`);
    return await runScan(catalogue, { client, account, root, ancestorOf: () => root }, options);
  } finally {
    client.close();
  }
}
