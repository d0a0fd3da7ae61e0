import { z } from 'zod';
import { answerQuestion, getQuiz, saveProgress } from '../../shared/contract/quiz.ts';
import { PASS_PERCENT } from '../../shared/domain/training.ts';
import { AppError } from '../app-error.ts';
import { saveRows } from '../db/batches.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { derivedId } from '../ids.ts';
import { requireLesson, type Lesson } from './course.ts';
import { lookAgainBy } from './schedule.ts';
import { colleagueOf } from './staff.ts';
import { progressOf, readOwnStanding, readPlan, type Task } from './standing.ts';

type LessonRecord = Row<'lesson_records'>;

/** The chosen option, by question. */
const answersColumn = jsonColumn(z.record(z.string(), z.string()));

export function blankRecord(learner_id: string, lesson: string, round: number): LessonRecord {
  return {
    id: derivedId('lesson record', learner_id, lesson, String(round)),
    learner_id,
    lesson,
    round,
    position: 0,
    watched_at: null,
    answers: answersColumn.write({}),
    attempts: 0,
    score: null,
    passed_at: null,
    due_at: null,
  };
}

async function requireTask(
  db: CompanyDb,
  lesson: Lesson,
  { user, company, services }: CompanyContext,
): Promise<{ task: Task; record: LessonRecord }> {
  const standing = await readOwnStanding(
    db,
    await readPlan(db),
    colleagueOf(user),
    company.id,
    services.now(),
  );
  const task = standing?.tasks.find(({ slot }) => slot.lesson === lesson);
  if (!standing || !task)
    throw new AppError('CONFLICT', 'You are not enrolled in this course.', {
      cure: 'Enrol first.',
    });
  return {
    task,
    record: task.record ?? blankRecord(standing.learner.id, lesson.id, task.slot.round),
  };
}

interface Attempt {
  userQuizId: string;
  questions: {
    questionId: string;
    question: string;
    options: { optionId: string; text: string }[];
    correctOptionId: string;
    explanation: string;
  }[];
}

/** Option ids, and so their order, differ for each learner and attempt. */
function attemptOf(lesson: Lesson, record: LessonRecord): Attempt {
  if (record.watched_at === null)
    throw new AppError('CONFLICT', 'Watch the lesson, or read its transcript, before the quiz.');
  const userQuizId = derivedId('attempt', record.id, String(record.attempts));
  const optionId = (text: string): string => derivedId(userQuizId, text);
  return {
    userQuizId,
    questions: lesson.quiz.map(({ ask, right, wrong, why }, index) => ({
      questionId: `${lesson.id}.${index + 1}`,
      question: ask,
      options: [right, ...wrong]
        .map((text) => ({ optionId: optionId(text), text }))
        .toSorted((a, b) => (a.optionId < b.optionId ? -1 : 1)),
      correctOptionId: optionId(right),
      explanation: why,
    })),
  };
}

function requireAttempt(
  lesson: Lesson,
  record: LessonRecord,
  userQuizId: string | undefined,
): Attempt {
  const attempt = attemptOf(lesson, record);
  if (attempt.userQuizId === userQuizId && record.passed_at === null) return attempt;
  throw new AppError('CONFLICT', 'This attempt at the quiz is over.', {
    cure: 'Open the lesson again.',
  });
}

function marked(
  { questions }: Attempt,
  record: LessonRecord,
  { dueAt }: Task,
  now: number,
): LessonRecord {
  const answers = answersColumn.read(record.answers);
  if (questions.some(({ questionId }) => !answers[questionId]))
    throw new AppError('CONFLICT', 'Answer every question first.');
  const right = questions.filter(
    ({ questionId, correctOptionId }) => answers[questionId] === correctOptionId,
  );
  const score = Math.floor((100 * right.length) / questions.length);
  return {
    ...record,
    score,
    attempts: record.attempts + 1,
    answers: answersColumn.write({}),
    ...(score >= PASS_PERCENT && { passed_at: now, due_at: dueAt }),
  };
}

const save = handle(saveProgress, async (input, context) => {
  const { status, position, userQuizId } = input;
  const lesson = requireLesson(input);
  const progress = await context.tenant.write(async (db, tx) => {
    const { task, record } = await requireTask(db, lesson, context);
    const next =
      status === 'COMPLETED'
        ? marked(requireAttempt(lesson, record, userQuizId), record, task, tx.now)
        : {
            ...record,
            position: position ?? record.position,
            watched_at: record.watched_at ?? (status === 'WATCHED' ? tx.now : null),
          };
    await saveRows(db, 'lesson_records', [next]);
    // Judging reads the whole company, so the learner does not wait for it.
    if (task.isLate && next.passed_at !== null) await lookAgainBy(db, tx.now);
    return progressOf((await requireTask(db, lesson, context)).task);
  });
  if (status === 'COMPLETED') context.services.jobs.wake();
  return progress;
});

const quiz = handle(getQuiz, async (input, context) => {
  const lesson = requireLesson(input);
  const { record } = await context.tenant.read((db) => requireTask(db, lesson, context));
  const { userQuizId, questions } = attemptOf(lesson, record);
  const answers = answersColumn.read(record.answers);
  return {
    userQuizId,
    questions: questions.map(({ correctOptionId, explanation, ...question }) => {
      const selectedOptionId = answers[question.questionId];
      return {
        ...question,
        marking: selectedOptionId ? { selectedOptionId, correctOptionId, explanation } : null,
      };
    }),
  };
});

const answer = handle(answerQuestion, ({ userQuizId, questionId, selectedOptionId }, context) =>
  context.tenant.write(async (db) => {
    const lesson = requireLesson({ videoId: questionId.split('.')[0] ?? '' });
    const { record } = await requireTask(db, lesson, context);
    const question = requireAttempt(lesson, record, userQuizId).questions.find(
      (each) => each.questionId === questionId,
    );
    if (!question?.options.some(({ optionId }) => optionId === selectedOptionId)) {
      throw new AppError('NOT_FOUND', 'This quiz has no such question or option.');
    }
    const answers = answersColumn.read(record.answers);
    const standing = (answers[questionId] ??= selectedOptionId);
    await saveRows(db, 'lesson_records', [{ ...record, answers: answersColumn.write(answers) }]);
    const { correctOptionId, explanation } = question;
    return { selectedOptionId: standing, correctOptionId, explanation };
  }),
);

export const lessonHandlers = [save, quiz, answer];
