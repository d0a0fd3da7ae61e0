import { z } from 'zod';
import { ConnectionError } from '../../engine/connection-error.ts';
import type { ScanOptions } from '../../engine/platform.ts';
import { ReadError } from '../../engine/read.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { cannotBegin } from '../../engine/token-api.ts';
import { catalogue } from './catalogue.ts';
import type { GwsConnection } from './connection.ts';
import { refOf } from './define.ts';
import { REFUSALS } from '../google/errors.ts';
import { GwsSession } from './session.ts';

interface Customer {
  account: string;
  name: string;
}

async function readCustomer(google: GwsSession, signal?: AbortSignal): Promise<Customer> {
  const call = 'directory.customers.get';
  try {
    const { id, customerDomain } = await google.get(
      { call, path: '/customers/my_customer' },
      z.object({ id: z.string().min(1), customerDomain: z.string().toLowerCase() }),
    );
    return { account: id, name: customerDomain };
  } catch (error) {
    signal?.throwIfAborted();
    throw cannotBegin(error, call);
  }
}

/** Only a super admin may use the Policy API. Its other failures are left to show as gaps. */
async function requireSuperAdmin(google: GwsSession): Promise<void> {
  try {
    const query = { pageSize: '1' };
    await google.get(
      { call: 'cloudidentity.policies.list', path: '/policies', query },
      z.unknown(),
    );
  } catch (error) {
    if (error instanceof ReadError && error.code === REFUSALS.role) {
      const message = 'Google shows its settings only to a super admin, and this user is not one.';
      throw new ConnectionError('role', message, error.gap.cure);
    }
  }
}

export async function identifyGws(connection: GwsConnection): Promise<Customer> {
  const google = new GwsSession(connection, Date.now());
  try {
    const customer = await readCustomer(google);
    await requireSuperAdmin(google);
    return customer;
  } finally {
    google.close();
  }
}

export async function scanGws(
  connection: GwsConnection,
  options: ScanOptions,
): Promise<ScanResult> {
  const google = new GwsSession(connection, options.now, options.signal);
  try {
    const { account, name } = await readCustomer(google, options.signal);
    const root = refOf('customer', account, name);
    return await runScan(
      catalogue,
      { client: google, account, root, ancestorOf: () => root },
      options,
    );
  } finally {
    google.close();
  }
}
