import { z } from 'zod';
import { count, done, download, email, id, requiredText, text, time } from './fields.ts';
import { sentInvite } from './members.ts';
import { defineRoute } from './route.ts';
import { byAdmins, byStaff, inLesson, inProgram, LESSON_PATH, progress } from './training.ts';

export const MOST_ENROLLED_AT_ONCE = 500;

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

const userIds = z.array(id).min(1, 'Choose someone.').max(5000);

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

export const listLessonLearners = defineRoute({
  method: 'GET',
  path: `${LESSON_PATH}/users`,
  summary: "Each learner's progress in one lesson",
  ...byAdmins,
  input: inLesson,
  output: z.object({ data: z.array(learner.extend(progress.shape)) }),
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

export const exportTrainingRecords = defineRoute({
  method: 'GET',
  path: '/api/v1/training/records/csv',
  summary: "Every learner's record of every lesson, past rounds and leavers included",
  ...byAdmins,
  kind: 'file',
  input: z.object({}),
  output: download,
});
