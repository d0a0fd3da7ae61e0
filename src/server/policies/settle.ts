import { DAY } from '../../shared/domain/time.ts';
import { adminIdsOf } from '../companies/access.ts';
import { dayInWords } from '../date-words.ts';
import { batches, saveRows } from '../db/batches.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { derivedId } from '../ids.ts';
import { lookAgainBy } from '../training/schedule.ts';
import { readStaff, type Colleague } from '../training/staff.ts';
import { tell } from '../training/tell.ts';
import { isInForce, readAudience, requireVersion, type Policy } from './queries.ts';

const REMIND_OF_REVIEW_EVERY = 14 * DAY;

export function newReader(policy_id: string, email: string): Row<'policy_readers'> {
  return {
    id: derivedId('reader', policy_id, email),
    policy_id,
    email,
    told_version: 0,
    reminded_at: null,
  };
}

export async function dropReaders(
  db: CompanyDb,
  readers: readonly Row<'policy_readers'>[],
): Promise<void> {
  for (const ids of batches(readers.map(({ id }) => id))) {
    await db.deleteFrom('policy_readers').where('id', 'in', ids).execute();
  }
}

export async function askToAcknowledge(
  db: CompanyDb,
  tx: CompanyTransaction,
  { id, version }: Policy,
  people: readonly Colleague[],
  isReminder = false,
): Promise<void> {
  if (people.length === 0) return;
  const { title, note } = await requireVersion(db, id, version);
  const news = {
    type: 'POLICY_ASSIGNED' as const,
    message: `${isReminder ? 'Reminder: please' : 'Please'} read and acknowledge “${title}”.`,
    detail: `This is version ${version}. ${note}`.trim(),
    isForMembers: true,
    data: { policy_id: id },
  };
  await tell(
    tx,
    people.map(({ userId }) => ({ to: userId, news })),
  );
}

async function remindOfReview(
  db: CompanyDb,
  tx: CompanyTransaction,
  { id, title, remind_at, review_at }: Policy,
): Promise<void> {
  if (remind_at === null || review_at === null) return;
  if (remind_at > tx.now) return lookAgainBy(db, remind_at);
  const news = {
    type: 'POLICY_REVIEW_REMINDER' as const,
    message: `“${title}” ${review_at > tx.now ? 'is' : 'was'} due for review on ${dayInWords(review_at)}.`,
    detail: 'Publish a new version, or mark it as reviewed if it still holds.',
    data: { policy_id: id },
  };
  await tell(
    tx,
    (await adminIdsOf(tx.server, tx.companyId)).map((to) => ({ to, news })),
  );
  await db
    .updateTable('policies')
    .set({ remind_at: tx.now + REMIND_OF_REVIEW_EVERY })
    .where('id', '=', id)
    .execute();
}

/** Tells each reader of each version once, and the admins of reviews that are due. */
export async function settlePolicies(
  db: CompanyDb,
  tx: CompanyTransaction,
  onlyId?: string,
): Promise<void> {
  const all = db.selectFrom('policies').selectAll();
  const policies = await (onlyId === undefined ? all : all.where('id', '=', onlyId)).execute();
  const inForce = policies.filter(isInForce);
  if (inForce.length === 0) return;
  const staff = await readStaff(tx.server, tx.companyId);
  for (const policy of inForce) {
    const { readers, owing } = await readAudience(db, policy, staff);
    const untold = owing.filter(({ email }) => readers.get(email)?.told_version !== policy.version);
    await askToAcknowledge(db, tx, policy, untold);
    await saveRows(
      db,
      'policy_readers',
      untold.map(({ email }) => ({ ...newReader(policy.id, email), told_version: policy.version })),
    );
    await dropReaders(
      db,
      [...readers.values()].filter(({ email }) => !staff.has(email)),
    );
    await remindOfReview(db, tx, policy);
  }
  await lookAgainBy(db, tx.now + DAY);
}
