import { z } from 'zod';
import { LESSON_STATUSES } from '../domain/training.ts';
import { count, done, download, id, requiredText, text, time, uploadedContent } from './fields.ts';
import { defineRoute } from './route.ts';

export const LARGEST_VIDEO_MB = 50;

export const byAdmins = { access: ['ADMIN'], anyPlan: true } as const;
export const byStaff = { access: ['ADMIN', 'EMPLOYEE'], anyPlan: true } as const;

export const progress = z.object({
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

export const inProgram = z.object({ programId: id });
export const inLesson = inProgram.extend({ videoId: id });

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

export const LESSON_PATH = '/api/v1/company-program/:programId/video/:videoId';

const startDate = z
  .union([time, z.iso.date()], 'Enter a date.')
  .refine((value) => /^20\d\d-/.test(value), 'Enter a date in this century.');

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
