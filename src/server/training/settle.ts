import { z } from 'zod';
import { isPersistent } from '../../scanner/platforms/training/rules.ts';
import type { TrainingPolicy } from '../../shared/contract/training-policy.ts';
import { DAY } from '../../shared/domain/time.ts';
import { daysOf } from '../../shared/domain/training.ts';
import { adminIdsOf } from '../companies/access.ts';
import { saveRows } from '../db/batches.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { judgeTraining } from './judge.ts';
import { escalation, lessonsStarted, nothingScheduled, reminder, WELCOME } from './news.ts';
import { lookAgainBy } from './schedule.ts';
import { factsOf, readTraining, type Standing, type Task, type Training } from './standing.ts';
import { tell, type Message } from './tell.ts';

export const toldColumn = jsonColumn(z.array(z.string()));

/** An admin who has just enrolled people is about to set the dates. */
const DATES_EXPECTED_WITHIN = DAY;

interface Turn {
  before: Row<'learners'>;
  after: Row<'learners'>;
  messages: Message[];
  isEscalated: boolean;
  /** When something could next fall due. */
  times: number[];
}

const keyOf = ({ slot }: Task): string => `${slot.lesson.id} ${slot.round}`;

function turnOf(
  standing: Standing,
  company: Training,
  policy: TrainingPolicy,
  now: number,
): Turn | undefined {
  const { learner, colleague, tasks } = standing;
  if (!colleague) return undefined;
  const told = toldColumn.read(learner.told);
  const open = tasks.filter(({ isOpen }) => isOpen);
  const fresh = open.filter((task) => !told.includes(keyOf(task)));
  const late = open.filter(({ isLate }) => isLate);
  const facts = factsOf(standing, company);
  const lateSince = Math.min(...facts.overdue.map(({ dueAt }) => dueAt));
  const interval = daysOf(policy.REMIND_EVERY) * DAY;
  const last = learner.reminded_at ?? -Infinity;
  const isReminded = late.length > 0 && (last < lateSince || last + interval <= now);
  const news = [
    ...(told.includes('welcome') ? [] : [WELCOME]),
    ...(fresh.length > 0 ? [lessonsStarted(fresh)] : []),
    ...(isReminded ? [reminder(late, policy)] : []),
  ];
  return {
    before: learner,
    after: {
      ...learner,
      name: colleague.name,
      joined_at: learner.joined_at ?? now,
      reminded_at: isReminded ? now : learner.reminded_at,
      told: toldColumn.write([
        'welcome',
        ...open.map(keyOf),
        ...(isPersistent(facts) ? ['escalated'] : []),
      ]),
    },
    messages: news.map((each) => ({ to: colleague.userId, news: each })),
    isEscalated: isPersistent(facts) && !told.includes('escalated'),
    times: [
      ...open.flatMap(({ dueAt }) => dueAt ?? []),
      ...(late.length > 0 ? [(isReminded ? now : last) + interval] : []),
    ],
  };
}

/** Said once each time that the schedule runs out while a lesson still has no date. */
async function newsOfGap(
  db: CompanyDb,
  { slots, standings }: Training,
  now: number,
): Promise<Message['news'][]> {
  const undated = slots.find(({ opens_at }) => opens_at === null);
  const firstEnrolment = standings.reduce(
    (first, { learner }) => Math.min(first, learner.enrolled_at),
    Infinity,
  );
  const lastChange = Math.max(firstEnrolment, ...slots.flatMap(({ opens_at }) => opens_at ?? []));
  const isGap = undated !== undefined && lastChange + DATES_EXPECTED_WITHIN <= now;
  const { numUpdatedRows } = await db
    .updateTable('training_policies')
    .set({ is_gap_told: isGap ? 1 : 0 })
    .where('is_gap_told', '=', isGap ? 0 : 1)
    .executeTakeFirstOrThrow();
  return isGap && numUpdatedRows > 0n ? [nothingScheduled(undated.lesson.title)] : [];
}

/** Brings notifications and findings up to the clock. What was told is stored with them, so each comes once. */
export async function settleTraining(db: CompanyDb, tx: CompanyTransaction): Promise<void> {
  const { server, companyId, now } = tx;
  const company = await readTraining(server, companyId, now);
  const { policy, slots, standings, leavers } = company;
  if (!policy) return;
  const turns = standings.flatMap((standing) => turnOf(standing, company, policy, now) ?? []);
  await saveRows(db, 'learners', [
    ...turns
      .filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after))
      .map(({ after }) => after),
    ...leavers.map((learner) => ({ ...learner, removed_at: now })),
  ]);
  const escalated = turns.filter(({ isEscalated }) => isEscalated).map(({ after }) => after.name);
  const forAdmins = [
    ...(escalated.length > 0 ? [escalation(escalated.toSorted(), policy)] : []),
    ...(await newsOfGap(db, company, now)),
  ];
  const admins = await adminIdsOf(server, companyId);
  await tell(tx, [
    ...turns.flatMap(({ messages }) => messages),
    ...forAdmins.flatMap((news) => admins.map((to) => ({ to, news }))),
  ]);
  await judgeTraining(db, tx, company);
  const times = [
    ...slots.flatMap(({ opens_at }) => opens_at ?? []),
    ...turns.flatMap((turn) => turn.times),
  ];
  await lookAgainBy(
    db,
    times.reduce((next, time) => (time > now ? Math.min(next, time) : next), now + DAY),
  );
}
