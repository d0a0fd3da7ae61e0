import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { pino } from 'pino';
import { openDatabase } from '../../src/server/db/open.ts';
import { tenantOf } from '../../src/server/db/tenant.ts';
import { storeScan } from '../../src/server/store/store-scan.ts';
import { createVault } from '../../src/server/vault.ts';
import { ONBOARDING_KEY, setGuideKey } from '../../src/shared/contract/account.ts';
import { register } from '../../src/shared/contract/auth.ts';
import { routeKey, type Route } from '../../src/shared/contract/route.ts';
import { addSource, resultOf, type Buckets } from '../support/server-scans.ts';
import { ADMIN } from './journey-steps.ts';

export const bridgeCall = (route: Route | string, input = {}) => ({
  id: crypto.randomUUID(),
  route: typeof route === 'string' ? route : routeKey(route),
  input,
});

export const call = (page: Page, route: Route | string, input = {}) =>
  page.evaluate((sent) => (window as any).parapet.call(sent), bridgeCall(route, input));

export const command = (page: Page, name: string, input: unknown = {}) =>
  page.evaluate((sent) => (window as any).parapet.command(...sent), [name, input]);

/** As a new admin who is past onboarding. The page learns of it when it is next loaded. */
export async function signUp(page: Page) {
  await call(page, register, ADMIN);
  await call(page, setGuideKey, { key: ONBOARDING_KEY });
}

export function filesHolding(folder: string, text: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => {
    const path = join(folder, file);
    return statSync(path).isFile() && readFileSync(path).includes(text);
  });
}

/** Stores a scan straight into a server's data folder, adding the company's account if need be. */
export async function storeBuckets(
  dataDir: string,
  companyId: string,
  buckets: Buckets,
  vaultKey: Uint8Array = new Uint8Array(32),
) {
  const database = await openDatabase({ dataDir }, pino({ enabled: false }));
  try {
    const now = Date.now;
    const tenant = tenantOf({ database, now, announce() {} }, companyId);
    const server = { services: { now, vault: createVault(vaultKey) } };
    const { id: sourceId } =
      (await tenant.read((db) =>
        db.selectFrom('sources').select('id').where('platform', '=', 'AWS').executeTakeFirst(),
      )) ?? (await addSource(server as any, { tenant } as any));
    await storeScan(tenant, {
      sourceId,
      result: resultOf(buckets),
      startedAt: now(),
      endedAt: now(),
    });
  } finally {
    await database.close();
  }
}
