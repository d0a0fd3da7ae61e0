import { z } from 'zod';
import { daysOf, FREQUENCIES, LESSON_STATUSES } from '../domain/training.ts';
import {
  count,
  done,
  download,
  email,
  id,
  requiredText,
  text,
  time,
  uploadedContent,
} from './fields.ts';
import { sentInvite } from './members.ts';
import { defineRoute } from './route.ts';

export const LARGEST_VIDEO_MB = 50;
export const MOST_ENROLLED_AT_ONCE = 500;

const byAdmins = { access: ['ADMIN'], anyPlan: true } as const;
const byStaff = { access: ['ADMIN', 'EMPLOYEE'], anyPlan: true } as const;

const REQUIRED = 'The answer to this question is required';

const span = z
  .string(REQUIRED)
  .regex(/^[^|]/, { error: REQUIRED, abort: true })
  .regex(/^0*[1-9]\d{0,8}\|(1|7|30)$/, { error: 'Enter a whole number, 1 or more.', abort: true })
  .refine((value) => daysOf(value) <= 365, 'Choose at most a year.')
  .describe('"number|unit", where the unit is 1 (days), 7 (weeks) or 30 (months).');

export const trainingPolicy = z.object({
  FREQUENCY: z.enum(FREQUENCIES, REQUIRED).describe('How far apart the lessons are scheduled.'),
  LATE_AFTER: span,
  REMIND_EVERY: span,
  LATE_ACTION: requiredText(REQUIRED, 1000).describe('Told to a late learner in each reminder.'),
  TIMES_LATE: requiredText(REQUIRED, 10)
    .regex(/^(0*[1-9]\d?)?$/, 'Enter a whole number from 1 to 99.')
    .describe('How many late lessons make non-compliance persistent.'),
  ESCALATION: requiredText(REQUIRED, 1000).describe('Told to the admins when it is.'),
});

export type TrainingPolicy = z.infer<typeof trainingPolicy>;

export const RECOMMENDED_POLICY: TrainingPolicy = {
  FREQUENCY: 'monthly',
  LATE_AFTER: '3|1',
  REMIND_EVERY: '1|7',
  LATE_ACTION:
    'Set aside five minutes of working time for each overdue lesson today. If something is in the way, tell your manager.',
  TIMES_LATE: '3',
  ESCALATION:
    'Their manager agrees a date with them within a week. If that is missed too, their access to sensitive systems is reviewed.',
};

const savedPolicy = z.object({ trainingPolicies: z.boolean(), data: trainingPolicy.nullable() });

export const getTrainingPolicy = defineRoute({
  method: 'GET',
  path: '/api/v1/training/policies',
  summary: "The company's training compliance policy, by policy code",
  ...byAdmins,
  input: z.object({}),
  output: savedPolicy,
});

export const saveTrainingPolicy = defineRoute({
  method: 'POST',
  path: '/api/v1/training/policies',
  summary: 'Save the training compliance policy. Due dates follow it at once',
  ...byAdmins,
  input: trainingPolicy,
  output: savedPolicy,
});

const progress = z.object({
  status: z.enum(LESSON_STATUSES),
  position: count.describe('Seconds into the video.'),
  dueAt: time.nullable().describe('Null without a start date, and until the invite is accepted.'),
  isOpen: z.boolean().describe('Started, and not passed yet.'),
  isLate: z.boolean(),
  passedAt: time.nullable(),
  score: count.nullable().describe('Percent, at the latest attempt.'),
  attempts: count,
});

export type Progress = z.infer<typeof progress>;

const video = z.object({
  videoId: id.describe('Also the id of its quiz.'),
  title: z.string(),
  summary: z.string(),
  seconds: count.describe('Of the built-in video.'),
  startDate: time.nullable(),
  ownVideo: z.object({ name: z.string(), bytes: count, uploadedAt: time }).nullable(),
  userStatus: progress.nullable().describe("The caller's, if they are enrolled."),
});

export type Video = z.infer<typeof video>;

const program = z.object({
  programId: id,
  title: z.string(),
  summary: z.string(),
  isEnrolled: z.boolean(),
  videos: z.array(video),
});

export type Program = z.infer<typeof program>;

const learner = z.object({
  userId: id.describe('Of the learner, who may have no account yet.'),
  name: z.string(),
  email: z.string(),
  isInvited: z.boolean().describe('Has not joined, and so is never late.'),
  remindedAt: time.nullable(),
});

const learnerSummary = learner.extend({
  passed: count,
  open: count,
  late: count,
  timesLate: count,
  isPersistent: z.boolean(),
});

export type LearnerSummary = z.infer<typeof learnerSummary>;

const candidate = z.object({ name: text(200).default(''), email });

export type Candidate = z.infer<typeof candidate>;

const inProgram = z.object({ programId: id });
const inLesson = inProgram.extend({ videoId: id });
const userIds = z.array(id).min(1, 'Choose someone.').max(5000);

export const listPrograms = defineRoute({
  method: 'GET',
  path: '/api/v1/company-programs',
  summary: "The company's courses",
  ...byStaff,
  input: z.object({}),
  output: z.object({ data: z.array(program.omit({ videos: true })) }),
});

export const getTrainingOverview = defineRoute({
  method: 'GET',
  path: '/api/v1/training/overview',
  summary: "The course, with the caller's progress and due dates",
  ...byStaff,
  input: z.object({}),
  output: program,
});

export const getProgram = defineRoute({
  method: 'GET',
  path: '/api/v1/training/program/:programId',
  summary: 'A course with its transcripts',
  ...byStaff,
  input: inProgram.extend({ includedUserStatus: z.enum(['true', 'false']).default('true') }),
  output: program.extend({
    videos: z.array(
      video.extend({
        transcript: z.array(
          z.object({
            heading: z.string(),
            start: count,
            text: z.string(),
            shown: z.array(z.string()),
          }),
        ),
        takeaways: z.array(z.string()),
      }),
    ),
  }),
});

export const getAdminOverview = defineRoute({
  method: 'GET',
  path: '/api/v1/training/admin/overview',
  summary: 'How the company is doing, in all and by lesson',
  ...byAdmins,
  input: z.object({}),
  output: z.object({
    programId: id,
    learners: z.object({ joined: count, invited: count, late: count, persistent: count }),
    videos: z.array(
      video.omit({ userStatus: true }).extend({
        hasStarted: z.boolean(),
        passed: count,
        late: count,
        averageScore: count.nullable(),
      }),
    ),
  }),
});

const USERS_PATH = '/api/v1/training/company-program/:programId/users';

export const listLearners = defineRoute({
  method: 'GET',
  path: USERS_PATH,
  summary: 'Who is enrolled, with the late ones first',
  ...byAdmins,
  input: inProgram,
  output: z.object({ data: z.array(learnerSummary) }),
});

export const listCandidates = defineRoute({
  method: 'GET',
  path: '/api/v1/training/company-program/:programId/unassign-users',
  summary: 'Members, and active people of the connected directories, who are not enrolled',
  ...byAdmins,
  input: inProgram,
  output: z.object({ members: z.array(candidate), directory: z.array(candidate) }),
});

export const previewLearnerList = defineRoute({
  method: 'POST',
  path: `${USERS_PATH}/preview`,
  summary: 'Read the people in a CSV file, and change nothing',
  ...byAdmins,
  input: inProgram.extend({
    fileName: requiredText('The file needs a name.', 255),
    content: z.base64('Send the file in base64.'),
  }),
  output: z.object({
    people: z.array(candidate),
    skipped: z.array(z.object({ row: count, problem: z.string() })),
  }),
});

export const enrolLearners = defineRoute({
  method: 'POST',
  path: USERS_PATH,
  summary: 'Enrol people. Those who are neither members nor invited are invited as employees',
  ...byAdmins,
  needsSubscription: true,
  throttled: true,
  input: inProgram.extend({
    people: z
      .array(candidate)
      .min(1, 'Choose someone.')
      .max(MOST_ENROLLED_AT_ONCE, `Enrol at most ${MOST_ENROLLED_AT_ONCE} people at a time.`),
  }),
  output: z.object({ enrolled: count, invites: z.array(sentInvite.extend({ email: z.string() })) }),
});

export const removeLearners = defineRoute({
  method: 'POST',
  path: `${USERS_PATH}/remove`,
  summary: 'Take people off the course. Their records are kept',
  ...byAdmins,
  input: inProgram.extend({ userIds }),
  output: done,
});

export const enrolMe = defineRoute({
  method: 'POST',
  path: '/api/v1/training/enroll-me',
  summary: 'Enrol the caller',
  ...byStaff,
  ownCompanyOnly: true,
  needsSubscription: true,
  input: z.object({}),
  output: done,
});

const LESSON_PATH = '/api/v1/company-program/:programId/video/:videoId';

const startDate = z
  .union([time, z.iso.date()], 'Enter a date.')
  .refine((value) => /^20\d\d-/.test(value), 'Enter a date in this century.');

export const listLessonLearners = defineRoute({
  method: 'GET',
  path: `${LESSON_PATH}/users`,
  summary: "Each learner's progress in one lesson",
  ...byAdmins,
  input: inLesson,
  output: z.object({ data: z.array(learner.extend(progress.shape)) }),
});

export const setStartDate = defineRoute({
  method: 'PUT',
  path: LESSON_PATH,
  summary: "Set or clear a lesson's start date. A date in the past counts from now",
  ...byAdmins,
  needsSubscription: true,
  input: inLesson.extend({
    startDate: startDate.nullable(),
    isRepeat: z.boolean().default(false).describe('Everyone takes it again; old records are kept.'),
  }),
  output: done,
});

export const scheduleLessons = defineRoute({
  method: 'PUT',
  path: '/api/v1/company-program/:programId/schedule',
  summary: "Space the lessons that have not started by the policy's frequency, from a date",
  ...byAdmins,
  needsSubscription: true,
  input: inProgram.extend({ startDate }),
  output: done,
});

export const uploadOwnVideo = defineRoute({
  method: 'PUT',
  path: `${LESSON_PATH}/file`,
  summary: "Replace a lesson's video with the company's own MP4 or WebM",
  ...byAdmins,
  needsSubscription: true,
  notInSample: true,
  kind: 'upload',
  mostMegabytes: LARGEST_VIDEO_MB,
  input: inLesson.extend({
    name: requiredText('The file needs a name.', 255),
    content: uploadedContent,
  }),
  output: done,
});

export const removeOwnVideo = defineRoute({
  method: 'DELETE',
  path: `${LESSON_PATH}/file`,
  summary: 'Go back to the built-in video',
  ...byAdmins,
  input: inLesson,
  output: done,
});

export const getOwnVideo = defineRoute({
  method: 'GET',
  path: `${LESSON_PATH}/file`,
  summary: "The company's own video of a lesson",
  ...byStaff,
  kind: 'file',
  isMedia: true,
  input: inLesson.extend({ companyId: id }),
  output: download,
});

export const remindLearners = defineRoute({
  method: 'POST',
  path: '/api/v1/training/notification',
  summary: 'Remind people of a lesson, or of all their open ones. Each at most once an hour',
  ...byAdmins,
  needsSubscription: true,
  input: z.object({ videoId: id.optional(), userIds }),
  output: z.object({ reminded: count }),
});

export const saveProgress = defineRoute({
  method: 'PUT',
  path: '/api/v1/training/user/video/:videoId',
  summary: "Record the caller's place in a lesson. COMPLETED hands in the quiz, to be marked",
  ...byStaff,
  ownCompanyOnly: true,
  input: z.object({
    videoId: id,
    status: z.enum(LESSON_STATUSES).exclude(['NOT_STARTED']),
    position: count.max(86_400).optional(),
    userQuizId: id.optional().describe('Required with COMPLETED.'),
  }),
  output: progress,
});

const marking = z.object({ selectedOptionId: id, correctOptionId: id, explanation: z.string() });

export const getQuiz = defineRoute({
  method: 'GET',
  path: '/api/v1/quiz/:videoId/questions',
  summary: "The caller's current attempt at a lesson's quiz",
  ...byStaff,
  ownCompanyOnly: true,
  input: z.object({ videoId: id }),
  output: z.object({
    userQuizId: id,
    questions: z.array(
      z.object({
        questionId: id,
        question: z.string(),
        options: z.array(z.object({ optionId: id, text: z.string() })),
        marking: marking.nullable().describe('Null until it is answered.'),
      }),
    ),
  }),
});

export const answerQuestion = defineRoute({
  method: 'POST',
  path: '/api/v1/quiz/answer',
  summary: 'Answer a question. Within an attempt, the first answer stands',
  ...byStaff,
  ownCompanyOnly: true,
  input: z.object({ userQuizId: id, questionId: id, selectedOptionId: id }),
  output: marking,
});

export const listAffectedLessons = defineRoute({
  method: 'GET',
  path: '/api/v1/training/affected-lessons',
  summary: "The lessons behind a training rule's open findings",
  access: ['ADMIN'],
  input: z.object({ ruleCode: text(100) }),
  output: z.object({
    programId: id,
    lessons: z.array(z.object({ videoId: id, title: z.string(), late: count })),
  }),
});

export const exportTrainingRecords = defineRoute({
  method: 'GET',
  path: '/api/v1/training/records/csv',
  summary: "Every learner's record of every lesson, past rounds and leavers included",
  ...byAdmins,
  kind: 'file',
  input: z.object({}),
  output: download,
});
