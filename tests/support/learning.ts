import { LESSONS } from '../../resources/course/course.ts';
import { answerQuestion, getQuiz, saveProgress } from '../../src/shared/contract/quiz.ts';
import type { Caller } from './server.ts';

export const programId = 'security-awareness';

/** The first bytes of an MP4, as ffmpeg writes them. */
export const MP4_HEAD = Buffer.from(
  '000000206674797069736f6d0000020069736f6d69736f32617663316d703431',
  'hex',
);

/** Watches a lesson and hands in its quiz, with the first few answers wrong. */
export async function takeLesson({ call }: Pick<Caller, 'call'>, videoId: string, mistakes = 0) {
  const { quiz } = LESSONS.find(({ id }) => id === videoId)!;
  await call(saveProgress, { videoId, status: 'WATCHED' });
  const { userQuizId, questions } = await call(getQuiz, { videoId });
  for (const [index, { questionId, options }] of questions.entries()) {
    const { optionId } = options.find(
      ({ text }) => (text === quiz[index]!.right) === index >= mistakes,
    )!;
    await call(answerQuestion, { userQuizId, questionId, selectedOptionId: optionId });
  }
  return call(saveProgress, { videoId, status: 'COMPLETED', userQuizId });
}
