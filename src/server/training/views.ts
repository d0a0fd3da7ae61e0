import { isPersistent } from '../../scanner/platforms/training/rules.ts';
import {
  listLearners,
  listLessonLearners,
  type LearnerSummary,
} from '../../shared/contract/learners.ts';
import {
  getAdminOverview,
  getProgram,
  getTrainingOverview,
  listAffectedLessons,
  listPrograms,
  type Program,
  type Video,
} from '../../shared/contract/training.ts';
import { byName } from '../by-name.ts';
import { scopeTo, type CompanyDb } from '../db/tenant.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { readAffectedLessons } from './affected-lessons.ts';
import { COURSE, requireCourse, requireLesson, secondsOf, transcriptOf } from './course.ts';
import { trainingSourceId } from './judge.ts';
import { colleagueOf } from './staff.ts';
import {
  factsOf,
  hasStarted,
  progressOf,
  readOwnStanding,
  readPlan,
  readTraining,
  type Plan,
  type Slot,
  type Standing,
  type Training,
} from './standing.ts';

async function videoViewer(db: CompanyDb): Promise<(slot: Slot) => Omit<Video, 'userStatus'>> {
  const files = await db
    .selectFrom('lesson_videos')
    .select(['lesson', 'name', 'bytes', 'uploaded_at'])
    .execute();
  return ({ lesson, start_at }) => {
    const own = files.find((file) => file.lesson === lesson.id);
    return {
      videoId: lesson.id,
      title: lesson.title,
      summary: lesson.summary,
      seconds: secondsOf(lesson),
      startDate: isoTime(start_at),
      ownVideo: own
        ? { name: own.name, bytes: own.bytes, uploadedAt: isoTime(own.uploaded_at) }
        : null,
    };
  };
}

function readProgram({ tenant, user, company, services }: CompanyContext): Promise<Program> {
  return tenant.read(async (db) => {
    const plan = await readPlan(db);
    const own = await readOwnStanding(db, plan, colleagueOf(user), company.id, services.now());
    const viewOf = await videoViewer(db);
    return {
      programId: COURSE.id,
      title: COURSE.title,
      summary: COURSE.summary,
      isEnrolled: own !== undefined,
      videos: plan.slots.map((slot, index) => {
        const task = own?.tasks[index];
        return { ...viewOf(slot), userStatus: task ? progressOf(task) : null };
      }),
    };
  });
}

function readCompanyTraining({ services, company }: CompanyContext): Promise<Training> {
  return services.database.read((server) => readTraining(server, company.id, services.now()));
}

function summaryOf(standing: Standing, plan: Plan): LearnerSummary {
  const { learner, colleague, tasks } = standing;
  const facts = factsOf(standing, plan);
  return {
    userId: learner.id,
    name: colleague?.name ?? learner.name,
    email: learner.email,
    isInvited: !colleague,
    remindedAt: isoTime(learner.reminded_at),
    passed: tasks.filter(({ record }) => record?.passed_at).length,
    open: tasks.filter(({ isOpen }) => isOpen).length,
    late: facts.overdue.length,
    timesLate: facts.timesLate,
    isPersistent: isPersistent(facts),
  };
}

const programs = handle(listPrograms, async (_input, context) => ({
  data: [await readProgram(context)],
}));

const overview = handle(getTrainingOverview, (_input, context) => readProgram(context));

const program = handle(getProgram, async ({ programId, includedUserStatus }, context) => {
  requireCourse(programId);
  const { videos, ...course } = await readProgram(context);
  return {
    ...course,
    videos: videos.map((video) => {
      const lesson = requireLesson(video);
      const userStatus = includedUserStatus === 'true' ? video.userStatus : null;
      return {
        ...video,
        userStatus,
        transcript: transcriptOf(lesson),
        takeaways: lesson.takeaways,
      };
    }),
  };
});

const adminOverview = handle(getAdminOverview, (_input, { services, company: { id } }) =>
  services.database.read(async (server) => {
    const now = services.now();
    const company = await readTraining(server, id, now);
    const viewOf = await videoViewer(scopeTo(server, id));
    const joined = company.standings.filter(({ colleague }) => colleague);
    const facts = joined.map((standing) => factsOf(standing, company));
    return {
      programId: COURSE.id,
      learners: {
        joined: joined.length,
        invited: company.standings.length - joined.length,
        late: facts.filter(({ overdue }) => overdue.length > 0).length,
        persistent: facts.filter(isPersistent).length,
      },
      videos: company.slots.map((slot, index) => {
        const tasks = joined.flatMap((standing) => standing.tasks[index] ?? []);
        const scores = tasks.flatMap(({ record }) => record?.score ?? []);
        const total = scores.reduce((sum, score) => sum + score, 0);
        return {
          ...viewOf(slot),
          hasStarted: hasStarted(slot, now),
          passed: tasks.filter(({ record }) => record?.passed_at).length,
          late: tasks.filter(({ isLate }) => isLate).length,
          averageScore: scores.length === 0 ? null : Math.round(total / scores.length),
        };
      }),
    };
  }),
);

const learners = handle(listLearners, async ({ programId }, context) => {
  requireCourse(programId);
  const company = await readCompanyTraining(context);
  const data = company.standings.map((standing) => summaryOf(standing, company));
  return { data: data.toSorted((a, b) => b.late - a.late || byName(a, b)) };
});

const lessonLearners = handle(listLessonLearners, async (input, context) => {
  const lesson = requireLesson(input);
  const company = await readCompanyTraining(context);
  const data = company.standings.flatMap((standing) =>
    standing.tasks
      .filter(({ slot }) => slot.lesson === lesson)
      .map((task) => ({ ...summaryOf(standing, company), ...progressOf(task) })),
  );
  return { data: data.toSorted((a, b) => Number(b.isLate) - Number(a.isLate) || byName(a, b)) };
});

const affected = handle(listAffectedLessons, async ({ ruleCode }, { tenant, company }) => ({
  programId: COURSE.id,
  lessons: await tenant.read((db) =>
    readAffectedLessons(db, trainingSourceId(company.id), ruleCode),
  ),
}));

export const viewHandlers = [
  programs,
  overview,
  program,
  adminOverview,
  learners,
  lessonLearners,
  affected,
];
