import type { TrainingFacts } from '../../scanner/platforms/training/rules.ts';
import { trainingPolicy, type TrainingPolicy } from '../../shared/contract/training-policy.ts';
import { type Progress } from '../../shared/contract/training.ts';
import { DAY } from '../../shared/domain/time.ts';
import { daysOf, type LessonStatus } from '../../shared/domain/training.ts';
import { AppError } from '../app-error.ts';
import type { ServerDb } from '../db/database.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo, type CompanyDb } from '../db/tenant.ts';
import { derivedId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { LESSONS, type Lesson } from './course.ts';
import { readStaff, type Colleague, type Staff } from './staff.ts';

export const policyColumn = jsonColumn(trainingPolicy);

export interface Slot extends Omit<Row<'lesson_dates'>, 'lesson'> {
  lesson: Lesson;
}

export interface Plan {
  policy: TrainingPolicy | undefined;
  slots: Slot[];
}

/** One learner in the current round of one lesson. */
export interface Task {
  slot: Slot;
  record: Row<'lesson_records'> | undefined;
  dueAt: number | null;
  hasStarted: boolean;
  isOpen: boolean;
  isLate: boolean;
}

export interface Standing {
  learner: Row<'learners'>;
  /** Undefined until they accept their invite. */
  colleague: Colleague | undefined;
  tasks: Task[];
}

export async function readPlan(db: CompanyDb): Promise<Plan> {
  const saved = await db.selectFrom('training_policies').select('answers').executeTakeFirst();
  const dates = await db.selectFrom('lesson_dates').selectAll().execute();
  return {
    policy: saved && policyColumn.read(saved.answers),
    slots: LESSONS.map((lesson) => {
      const {
        round = 1,
        start_at = null,
        opens_at = null,
      } = dates.find((row) => row.lesson === lesson.id) ?? {};
      return { lesson, round, start_at, opens_at };
    }),
  };
}

export function requirePolicy({ policy }: Plan): TrainingPolicy {
  if (policy) return policy;
  throw new AppError('CONFLICT', 'Training has not been set up yet.', {
    cure: 'An admin must first save the compliance policy, under Security Training.',
  });
}

export function learnerId(companyId: string, email: string): string {
  return derivedId('learner', companyId, email);
}

export function hasStarted({ opens_at }: Slot, now: number): boolean {
  return opens_at !== null && opens_at <= now;
}

/** A learner's time runs from the later of the lesson's start and their joining. */
function standingOf(
  { policy, slots }: Plan,
  learner: Row<'learners'>,
  colleague: Colleague | undefined,
  records: readonly Row<'lesson_records'>[],
  now: number,
): Standing {
  const tasks = slots.map((slot) => {
    const record = records.find(
      ({ lesson, round }) => lesson === slot.lesson.id && round === slot.round,
    );
    const isPassed = Boolean(record?.passed_at);
    const allowed =
      policy && colleague && slot.opens_at !== null
        ? Math.max(slot.opens_at, learner.joined_at ?? now) + daysOf(policy.LATE_AFTER) * DAY
        : null;
    const dueAt = isPassed ? (record?.due_at ?? null) : allowed;
    const isStarted = colleague !== undefined && hasStarted(slot, now);
    const isOpen = isStarted && !isPassed;
    return {
      slot,
      record,
      dueAt,
      hasStarted: isStarted,
      isOpen,
      isLate: isOpen && dueAt !== null && dueAt <= now,
    };
  });
  return { learner, colleague, tasks };
}

export interface Training extends Plan {
  staff: Staff;
  standings: Standing[];
  /** Enrolled, and once members, but no longer. */
  leavers: Row<'learners'>[];
}

export async function readTraining(
  server: ServerDb,
  companyId: string,
  now: number,
): Promise<Training> {
  const db = scopeTo(server, companyId);
  const plan = await readPlan(db);
  const staff = await readStaff(server, companyId);
  const learners = await db
    .selectFrom('learners')
    .selectAll()
    .where('removed_at', 'is', null)
    .orderBy('id')
    .execute();
  const records = Map.groupBy(
    await db.selectFrom('lesson_records').selectAll().execute(),
    ({ learner_id }) => learner_id,
  );
  const hasLeft = ({ joined_at, email }: Row<'learners'>): boolean =>
    joined_at !== null && !staff.has(email);
  return {
    ...plan,
    staff,
    leavers: learners.filter(hasLeft),
    standings: learners
      .filter((learner) => !hasLeft(learner))
      .map((learner) =>
        standingOf(plan, learner, staff.get(learner.email), records.get(learner.id) ?? [], now),
      ),
  };
}

/** Undefined if they are not enrolled. */
export async function readOwnStanding(
  db: CompanyDb,
  plan: Plan,
  me: Colleague,
  companyId: string,
  now: number,
): Promise<Standing | undefined> {
  const id = learnerId(companyId, me.email);
  const learner = await db
    .selectFrom('learners')
    .selectAll()
    .where('id', '=', id)
    .where('removed_at', 'is', null)
    .executeTakeFirst();
  if (!learner) return undefined;
  const records = await db
    .selectFrom('lesson_records')
    .selectAll()
    .where('learner_id', '=', id)
    .execute();
  return standingOf(plan, learner, me, records, now);
}

export function wasPassedLate({ passed_at, due_at }: Row<'lesson_records'>): boolean {
  return passed_at !== null && due_at !== null && passed_at >= due_at;
}

export function factsOf({ tasks }: Standing, { policy }: Plan): TrainingFacts['training'] {
  return {
    overdue: tasks.flatMap(({ isLate, dueAt, slot: { lesson } }) =>
      isLate && dueAt !== null ? { videoId: lesson.id, title: lesson.title, dueAt } : [],
    ),
    timesLate: tasks.filter(({ isLate, record }) => isLate || (record && wasPassedLate(record)))
      .length,
    limit: Number(policy?.TIMES_LATE ?? Infinity),
  };
}

function statusOf(record: Row<'lesson_records'> | undefined): LessonStatus {
  if (!record) return 'NOT_STARTED';
  if (record.passed_at !== null) return 'COMPLETED';
  return record.watched_at === null ? 'IN_PROGRESS' : 'WATCHED';
}

export function progressOf({ record, dueAt, isOpen, isLate }: Task): Progress {
  return {
    status: statusOf(record),
    position: record?.position ?? 0,
    dueAt: isoTime(dueAt),
    isOpen,
    isLate,
    passedAt: isoTime(record?.passed_at ?? null),
    score: record?.score ?? null,
    attempts: record?.attempts ?? 0,
  };
}
