import type { PolicyDetail, PolicySummary } from '../../shared/contract/policies.ts';
import { DAY } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { byName } from '../by-name.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo, type CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { readStaff, type Colleague, type Staff } from '../training/staff.ts';

export type Policy = Row<'policies'>;

export const REVIEW_NOTICE = 14 * DAY;

export const noSuchPolicy = (): AppError => new AppError('NOT_FOUND', 'There is no such policy.');

export function requirePolicy(db: CompanyDb, id: string): Promise<Policy> {
  return db
    .selectFrom('policies')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(noSuchPolicy);
}

export function requireVersion(
  db: CompanyDb,
  id: string,
  version: number,
): Promise<Row<'policy_versions'>> {
  return db
    .selectFrom('policy_versions')
    .selectAll()
    .where('policy_id', '=', id)
    .where('version', '=', version)
    .executeTakeFirstOrThrow(
      () => new AppError('NOT_FOUND', `This policy has no version ${version}.`),
    );
}

export function isInForce({ version, is_archived }: Policy): boolean {
  return version > 0 && !is_archived;
}

export interface Audience {
  readers: Map<string, Row<'policy_readers'>>;
  assigned: Colleague[];
  /** Those who have not acknowledged the latest version. */
  owing: Colleague[];
}

export async function readAudience(db: CompanyDb, policy: Policy, staff: Staff): Promise<Audience> {
  const rows = await db
    .selectFrom('policy_readers')
    .selectAll()
    .where('policy_id', '=', policy.id)
    .execute();
  const readers = new Map(rows.map((row) => [row.email, row]));
  const acknowledgements = await db
    .selectFrom('policy_acknowledgements')
    .select('email')
    .where('policy_id', '=', policy.id)
    .where('version', '=', policy.version)
    .execute();
  const done = new Set(acknowledgements.map(({ email }) => email));
  const assigned = [...staff.values()].filter(
    ({ email }) => policy.is_for_everyone || readers.has(email),
  );
  return { readers, assigned, owing: assigned.filter(({ email }) => !done.has(email)) };
}

function summaryOf(policy: Policy, { assigned, owing }: Audience, now: number): PolicySummary {
  const { id, title, version, review_at } = policy;
  return {
    id,
    title,
    templateKey: policy.template_key,
    status: policy.is_archived ? 'ARCHIVED' : version > 0 ? 'PUBLISHED' : 'DRAFT',
    version,
    hasUnpublishedChanges: policy.has_changes === 1,
    isForEveryone: policy.is_for_everyone === 1,
    assigned: assigned.length,
    acknowledged: assigned.length - owing.length,
    reviewEveryMonths: policy.review_months,
    reviewAt: isoTime(review_at),
    isReviewDue: isInForce(policy) && review_at !== null && review_at - REVIEW_NOTICE <= now,
  };
}

export async function readSummaries(
  server: ServerDb,
  companyId: string,
  now: number,
): Promise<PolicySummary[]> {
  const db = scopeTo(server, companyId);
  const staff = await readStaff(server, companyId);
  const summaries = [];
  for (const policy of await db.selectFrom('policies').selectAll().execute()) {
    summaries.push(summaryOf(policy, await readAudience(db, policy, staff), now));
  }
  const isArchived = ({ status }: PolicySummary): number => Number(status === 'ARCHIVED');
  return summaries.toSorted(
    (a, b) => isArchived(a) - isArchived(b) || a.title.localeCompare(b.title, 'en'),
  );
}

export async function readDetail(
  server: ServerDb,
  companyId: string,
  id: string,
  now: number,
): Promise<PolicyDetail> {
  const db = scopeTo(server, companyId);
  const policy = await requirePolicy(db, id);
  const staff = await readStaff(server, companyId);
  const audience = await readAudience(db, policy, staff);
  const assigned = new Set(audience.assigned);
  const versions = await db
    .selectFrom('policy_versions')
    .select(['version', 'note', 'published_by', 'published_at'])
    .where('policy_id', '=', id)
    .orderBy('version', 'desc')
    .execute();
  const acknowledgements = await db
    .selectFrom('policy_acknowledgements')
    .selectAll()
    .where('policy_id', '=', id)
    .orderBy('version')
    .execute();
  const latest = new Map(
    acknowledgements.map(({ email, version, at }) => [email, { version, at: isoTime(at) }]),
  );
  return {
    ...summaryOf(policy, audience, now),
    body: policy.body,
    revision: policy.revision,
    versions: versions.map(({ version, note, published_by, published_at }) => ({
      version,
      note,
      publishedBy: published_by,
      publishedAt: isoTime(published_at),
    })),
    people: [...staff.values()].toSorted(byName).map((person) => ({
      name: person.name,
      email: person.email,
      isAssigned: assigned.has(person),
      acknowledged: latest.get(person.email) ?? null,
    })),
  };
}
