import { templatesFor } from '../../../resources/policies/templates.ts';
import { addressOf, SAMPLE_PEOPLE } from '../../../resources/sample-company/people.ts';
import { RECOMMENDED_POLICY } from '../../shared/contract/training-policy.ts';
import { DAY } from '../../shared/domain/time.ts';
import { daysOf } from '../../shared/domain/training.ts';
import { saveRows } from '../db/batches.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { insertDraft, publishVersion } from '../policies/editing.ts';
import { newReader, settlePolicies } from '../policies/settle.ts';
import { LESSONS } from '../training/course.ts';
import { blankRecord } from '../training/lesson-routes.ts';
import { saveStart } from '../training/plan-routes.ts';
import { settleTraining, toldColumn } from '../training/settle.ts';
import { learnerId, policyColumn } from '../training/standing.ts';

const STAFF = SAMPLE_PEOPLE.filter(({ left }) => left === undefined).map((person) => ({
  handle: person.handle,
  name: person.name,
  email: addressOf(person),
}));

const NOT_JOINED = 'liam.doyle';
const JOINED = STAFF.filter(({ handle }) => handle !== NOT_JOINED);

/** Of the four weekly lessons that have started. The others have passed them all. */
const LESSONS_PASSED: Record<string, number> = {
  'hugo.ferreira': 0,
  'dev.raman': 2,
  'grace.mwangi': 3,
  'ines.novak': 3,
  'maya.haddad': 3,
};

const PUBLISHED = [
  { key: 'information-security', daysAgo: 355, readers: 11, acknowledged: 11 },
  { key: 'acceptable-use', daysAgo: 20, readers: 'everyone', acknowledged: 7 },
  { key: 'incident-response', daysAgo: 90, readers: 5, acknowledged: 4 },
] as const;

const DRAFT = 'vendor-management';

async function addTraining(db: CompanyDb, tx: CompanyTransaction): Promise<void> {
  const enrolledAt = tx.now - 30 * DAY;
  const startOf = (index: number): number => tx.now + (7 * index - 22) * DAY;
  const answers = policyColumn.write({ ...RECOMMENDED_POLICY, FREQUENCY: 'weekly' });
  await db.insertInto('training_policies').values({ answers, is_gap_told: 0 }).execute();
  for (const [index, lesson] of LESSONS.entries())
    await saveStart(db, { lesson, round: 1 }, startOf(index), enrolledAt);
  const learners = STAFF.map(({ handle, name, email }) => ({
    id: learnerId(tx.companyId, email),
    name,
    email,
    enrolled_at: enrolledAt,
    joined_at: handle === NOT_JOINED ? null : enrolledAt,
    removed_at: null,
    reminded_at: tx.now - 2 * DAY,
    told: toldColumn.write([]),
  }));
  await saveRows(db, 'learners', learners);
  const passes = JOINED.flatMap(({ handle, email }, person) =>
    LESSONS.slice(0, LESSONS_PASSED[handle] ?? 4).map(({ id }, index) => {
      const at = startOf(index) + ((person + 1) / (JOINED.length + 1)) * DAY;
      return {
        ...blankRecord(learnerId(tx.companyId, email), id, 1),
        watched_at: Math.round(at),
        passed_at: Math.round(at),
        due_at: startOf(index) + daysOf(RECOMMENDED_POLICY.LATE_AFTER) * DAY,
        attempts: 1,
        score: (person + index) % 3 === 0 ? 80 : 100,
      };
    }),
  );
  await saveRows(db, 'lesson_records', passes);
  await settleTraining(db, tx);
}

async function addPolicies(db: CompanyDb, tx: CompanyTransaction): Promise<void> {
  for (const template of templatesFor('Sample Company')) {
    const story = PUBLISHED.find(({ key }) => key === template.key);
    if (!story && template.key !== DRAFT) continue;
    const policy = await insertDraft(db, { ...template, templateKey: template.key });
    if (!story) continue;
    const then = tx.now - story.daysAgo * DAY;
    const version = await publishVersion(db, { ...tx, now: then }, policy, {
      note: '',
      by: 'Sample data',
    });
    if (story.readers === 'everyone') {
      await db
        .updateTable('policies')
        .set({ is_for_everyone: 1 })
        .where('id', '=', policy.id)
        .execute();
    } else {
      await saveRows(
        db,
        'policy_readers',
        JOINED.slice(0, story.readers).map(({ email }) => newReader(policy.id, email)),
      );
    }
    const given = JOINED.slice(0, story.acknowledged).map(({ name, email }, index) => ({
      policy_id: policy.id,
      version,
      name,
      email,
      at: then + (index + 1) * DAY,
    }));
    await db.insertInto('policy_acknowledgements').values(given).execute();
  }
  await settlePolicies(db, tx);
}

/** A course half way through, with two people late, and a few policies. */
export async function addSampleLearning(db: CompanyDb, tx: CompanyTransaction): Promise<void> {
  await addTraining(db, tx);
  await addPolicies(db, tx);
}
