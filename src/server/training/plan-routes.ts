import { getTrainingPolicy, saveTrainingPolicy } from '../../shared/contract/training-policy.ts';
import { scheduleLessons, setStartDate } from '../../shared/contract/training.ts';
import { periodsAfter } from '../../shared/domain/training.ts';
import { AppError } from '../app-error.ts';
import { dayInWords } from '../date-words.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { requireCourse, requireLesson } from './course.ts';
import { settleTraining } from './settle.ts';
import { hasStarted, policyColumn, readPlan, requirePolicy, type Slot } from './standing.ts';

/** Nobody becomes late for days on which they had not been asked. */
export async function saveStart(
  db: CompanyDb,
  { lesson, round }: Pick<Slot, 'lesson' | 'round'>,
  start_at: number | null,
  now: number,
): Promise<void> {
  const dates = { round, start_at, opens_at: start_at === null ? null : Math.max(start_at, now) };
  await db
    .insertInto('lesson_dates')
    .values({ lesson: lesson.id, ...dates })
    .onConflict((conflict) => conflict.columns(['company_id', 'lesson']).doUpdateSet(dates))
    .execute();
}

const getPolicy = handle(getTrainingPolicy, async (_input, { tenant }) => {
  const { policy } = await tenant.read(readPlan);
  return { trainingPolicies: policy !== undefined, data: policy ?? null };
});

const savePolicy = handle(saveTrainingPolicy, (policy, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const answers = policyColumn.write(policy);
    await db
      .insertInto('training_policies')
      .values({ answers, is_gap_told: 0 })
      .onConflict((conflict) => conflict.column('company_id').doUpdateSet({ answers }))
      .execute();
    await settleTraining(db, tx);
    await audit(tx, 'training.policy_saved', 'Saved the training compliance policy.');
    return { trainingPolicies: true, data: policy };
  }),
);

const setStart = handle(setStartDate, (input, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const lesson = requireLesson(input);
    const plan = await readPlan(db);
    requirePolicy(plan);
    const before = plan.slots.find((slot) => slot.lesson === lesson);
    const start = input.startDate === null ? null : Date.parse(input.startDate);
    if (start !== before?.start_at || input.isRepeat) {
      const round = (before?.round ?? 1) + Number(input.isRepeat);
      await saveStart(db, { lesson, round }, start, tx.now);
      await settleTraining(db, tx);
    }
    const date = start === null ? 'none' : dayInWords(start);
    const again = input.isRepeat ? ' Everyone takes it again.' : '';
    await audit(
      tx,
      'training.scheduled',
      `Set the start date of “${lesson.title}” to ${date}.${again}`,
    );
    return { success: true } as const;
  }),
);

const schedule = handle(scheduleLessons, ({ programId, startDate }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    requireCourse(programId);
    const plan = await readPlan(db);
    const { FREQUENCY } = requirePolicy(plan);
    const waiting = plan.slots.filter((slot) => !hasStarted(slot, tx.now));
    if (waiting.length === 0) {
      throw new AppError('CONFLICT', 'Every lesson has already started.', {
        cure: 'To run one again, change its start date.',
      });
    }
    for (const [index, slot] of waiting.entries()) {
      await saveStart(db, slot, periodsAfter(startDate, index, FREQUENCY), tx.now);
    }
    await settleTraining(db, tx);
    await audit(
      tx,
      'training.scheduled',
      `Scheduled the lessons ${FREQUENCY} from ${dayInWords(startDate.slice(0, 10))}.`,
    );
    return { success: true } as const;
  }),
);

export const planHandlers = [getPolicy, savePolicy, setStart, schedule];
