import { z } from 'zod';
import type { ScanOptions } from '../../engine/platform.ts';
import type { ScanResult } from '../../engine/result.ts';
import { runScan } from '../../engine/scan.ts';
import { cannotBegin } from '../../engine/token-api.ts';
import { catalogue } from './catalogue.ts';
import type { GwsConnection } from './connection.ts';
import { refOf } from './define.ts';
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

/** Reading the customer takes an admin. The Policy API is no test: it has refused super admins too. */
export async function identifyGws(connection: GwsConnection): Promise<Customer> {
  const google = new GwsSession(connection, Date.now());
  try {
    return await readCustomer(google);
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
