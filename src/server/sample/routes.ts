import { loadSample, removeSample, visitSample } from '../../shared/contract/sample.ts';
import { AppError } from '../app-error.ts';
import { createUser, type User } from '../auth/accounts.ts';
import { signIn } from '../auth/member.ts';
import type { Company } from '../companies/create.ts';
import type { ServerDb } from '../db/database.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import type { Services } from '../services.ts';
import { deleteSample, sampleOf } from './remove.ts';
import { createSampleCompany } from './sample-company.ts';
import { judgeSample } from './story.ts';

const GUEST = { email: null, password_hash: null, first_name: 'Guest', last_name: '' };

const visit = handle(visitSample, async (_input, context) => {
  const { services } = context;
  if (!services.allowsGuests) {
    throw new AppError('FORBIDDEN', 'This server opens the sample company only after signing in.');
  }
  const guest = await findOrLoad(services, findGuest, (tx, company) =>
    createUser(tx, GUEST, { companyId: company.id, role: 'ADMIN' }),
  );
  return transact(services, null, (tx) => signIn(tx, guest, context));
});

const load = handle(loadSample, (_input, { services, user }) =>
  findOrLoad(
    services,
    (db) => sampleOf(db, user.id),
    async ({ server }, company) => {
      await server
        .insertInto('memberships')
        .values({ user_id: user.id, company_id: company.id, role: 'ADMIN' })
        .execute();
      return company;
    },
  ),
);

const remove = handle(removeSample, async (_input, { services, user }) => {
  await transact(services, null, (tx) => deleteSample(tx, user.id));
  services.jobs.wake();
  return { success: true } as const;
});

export const sampleHandlers = [visit, load, remove];

function findGuest(db: ServerDb): Promise<User | undefined> {
  return db.selectFrom('users').selectAll().where('email', 'is', null).executeTakeFirst();
}

/** Looks again under the write lock, so that a double click loads one sample. */
async function findOrLoad<Found>(
  services: Services,
  find: (db: ServerDb) => Promise<Found | undefined>,
  adopt: (tx: Transaction, company: Company) => Promise<Found>,
): Promise<Found> {
  const found = await services.database.read(find);
  if (found) return found;
  const story = await judgeSample(services.now());
  return transact(
    services,
    null,
    async (tx) =>
      (await find(tx.server)) ?? createSampleCompany(tx, story, (company) => adopt(tx, company)),
  );
}
