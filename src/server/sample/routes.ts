import { loadSample, removeSample, visitSample } from '../../shared/contract/sample.ts';
import { AppError } from '../app-error.ts';
import { companiesOf, createUser, type Company } from '../auth/accounts.ts';
import { signIn } from '../auth/member.ts';
import type { User } from '../auth/sessions.ts';
import type { ServerDb } from '../db/database.ts';
import { handle } from '../http/handle.ts';
import type { Services } from '../services.ts';
import { createSampleCompany, judgeSample } from './sample-company.ts';

const GUEST = {
  email: null,
  password_hash: null,
  first_name: 'Guest',
  last_name: '',
  job_title: '',
};

const visit = handle(visitSample, async (_input, { services }) => {
  if (!services.allowsGuests) {
    throw new AppError('FORBIDDEN', 'This server opens the sample company only after signing in.');
  }
  const guest = await findOrLoad(services, findGuest, (db, company) =>
    createUser(db, GUEST, { companyId: company.id, role: 'ADMIN' }, services.now()),
  );
  return services.database.write(null, (db) => signIn(db, guest, services.now()));
});

const load = handle(loadSample, (_input, { services, user }) =>
  findOrLoad(
    services,
    (db) => sampleOf(db, user),
    async (db, company) => {
      await db
        .insertInto('memberships')
        .values({ user_id: user.id, company_id: company.id, role: 'ADMIN' })
        .execute();
      return company;
    },
  ),
);

const remove = handle(removeSample, async (_input, { services, user }) => {
  await services.database.write(null, async (db) => {
    const sample = await sampleOf(db, user);
    // Its rows go with it, and so does the guest, whose home it is.
    if (sample) await db.deleteFrom('companies').where('id', '=', sample.id).execute();
  });
  services.jobs.wake();
  return { success: true } as const;
});

export const sampleHandlers = [visit, load, remove];

function findGuest(db: ServerDb): Promise<User | undefined> {
  return db.selectFrom('users').selectAll().where('email', 'is', null).executeTakeFirst();
}

async function sampleOf(db: ServerDb, user: User): Promise<Company | undefined> {
  return (await companiesOf(db, user.id)).find(({ is_sample }) => is_sample);
}

/** Looks again under the write lock, so that a double click loads one sample. */
async function findOrLoad<Found>(
  { database, now }: Services,
  find: (db: ServerDb) => Promise<Found | undefined>,
  adopt: (db: ServerDb, company: Company) => Promise<Found>,
): Promise<Found> {
  const found = await database.read(find);
  if (found) return found;
  const story = await judgeSample(now());
  return database.write(
    null,
    async (db) => (await find(db)) ?? adopt(db, await createSampleCompany(db, story)),
  );
}
