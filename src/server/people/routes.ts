import {
  getIdentityMetrics,
  getIdentityUser,
  getMfaAdoption,
  listIdentityUsers,
} from '../../shared/contract/identity.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { readDevicesOf } from '../devices/queries.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { readMetrics, readMfaDays, readPage, requirePerson } from './queries.ts';
import { freshenPeople } from './refresh.ts';

/** For people and devices, which are derived when they are read. */
export async function readFresh<Result>(
  { services, company, tenant }: CompanyContext,
  read: (db: CompanyDb) => Promise<Result>,
): Promise<Result> {
  await freshenPeople(services, company.id);
  return tenant.read(read);
}

const metrics = handle(getIdentityMetrics, async (_input, context) => ({
  data: await readFresh(context, readMetrics),
}));

const adoption = handle(getMfaAdoption, async ({ days }, context) => ({
  data: await readFresh(context, (db) => readMfaDays(db, days, context.services.now())),
}));

const list = handle(listIdentityUsers, async (query, context) => ({
  data: await readFresh(context, (db) => readPage(db, query)),
}));

const one = handle(getIdentityUser, ({ userId }, context) =>
  readFresh(context, async (db) => ({
    ...(await requirePerson(db, userId)),
    deviceDetails: (await readDevicesOf(db, userId)).flatMap(({ records }) => records),
  })),
);

export const peopleHandlers = [metrics, adoption, list, one];
