import { z } from 'zod';
import { LESSON_STATUSES } from '../domain/training.ts';
import { count, id } from './fields.ts';
import { defineRoute } from './route.ts';
import { byStaff, progress } from './training.ts';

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
