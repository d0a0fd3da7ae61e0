import { csv } from '../../shared/csv.ts';
import { byName } from '../by-name.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { LESSONS } from './course.ts';
import { readTraining, wasPassedLate, type Standing, type Task } from './standing.ts';

const HEADER = [
  'Name',
  'Email',
  'Enrolment',
  'Lesson',
  'Round',
  'Status',
  'Due',
  'Passed',
  'Score',
  'Attempts',
];

function passedRow(record: Row<'lesson_records'>): string[] {
  const { lesson, round, due_at, passed_at, score, attempts } = record;
  const title = LESSONS.find(({ id }) => id === lesson)?.title ?? lesson;
  const status = wasPassedLate(record) ? 'Passed late' : 'Passed';
  return [title, round, status, isoTime(due_at) ?? '', isoTime(passed_at), score, attempts].map(
    String,
  );
}

function owedRow({ slot, record, dueAt, isLate, isOpen }: Task): string[] {
  const status = isLate ? 'Overdue' : isOpen ? 'Open' : 'Not due';
  return [
    slot.lesson.title,
    slot.round,
    status,
    isoTime(dueAt) ?? '',
    '',
    record?.score ?? '',
    record?.attempts ?? 0,
  ].map(String);
}

function enrolmentOf(standing: Standing | undefined): string {
  if (!standing) return 'Removed';
  return standing.colleague ? 'Enrolled' : 'Invited';
}

/** Every pass that there has been, and what is still owed. */
export async function trainingRecordsCsv(
  server: ServerDb,
  companyId: string,
  now: number,
): Promise<string> {
  const db = scopeTo(server, companyId);
  const { standings } = await readTraining(server, companyId, now);
  const current = new Map(standings.map((standing) => [standing.learner.id, standing]));
  const learners = await db.selectFrom('learners').selectAll().execute();
  const passes = Map.groupBy(
    await db
      .selectFrom('lesson_records')
      .selectAll()
      .where('passed_at', 'is not', null)
      .orderBy('passed_at')
      .execute(),
    ({ learner_id }) => learner_id,
  );
  const rows = learners.toSorted(byName).flatMap(({ id, name, email }) => {
    const standing = current.get(id);
    const owed = standing?.tasks.filter(({ record }) => !record?.passed_at) ?? [];
    return [...(passes.get(id) ?? []).map(passedRow), ...owed.map(owedRow)].map((row) => [
      name,
      email,
      enrolmentOf(standing),
      ...row,
    ]);
  });
  return csv(HEADER, rows);
}
