import { COURSE, LESSONS } from '../../../resources/course/course.ts';
import type { Lesson, Scene } from '../../../resources/course/lesson.ts';
import { timelineOf } from '../../../resources/course/timeline.ts';
import { AppError } from '../app-error.ts';

export { COURSE, LESSONS, type Lesson };

export function requireCourse(programId: string): void {
  if (programId !== COURSE.id) throw new AppError('NOT_FOUND', 'There is no such course.');
}

export function requireLesson({
  programId = COURSE.id,
  videoId,
}: {
  programId?: string;
  videoId: string;
}): Lesson {
  requireCourse(programId);
  const lesson = LESSONS.find(({ id }) => id === videoId);
  if (!lesson) throw new AppError('NOT_FOUND', 'There is no such lesson.');
  return lesson;
}

export function secondsOf(lesson: Lesson): number {
  return timelineOf(lesson).at(-1)?.end ?? 0;
}

/** What the picture adds to a caption, for those who cannot see it. */
function shownIn(scene: Scene, step: number): string[] {
  if (scene.kind === 'example') return step === 0 ? scene.lines.map(({ text }) => text) : [];
  if (scene.kind !== 'compare') {
    return scene.points.slice(step, step + 1).map(({ title, text }) => `${title}: ${text}`);
  }
  const { title, lines } = step === 0 ? scene.avoid : scene.prefer;
  return [`${title}: ${lines.join('; ')}`];
}

export function transcriptOf(
  lesson: Lesson,
): { heading: string; start: number; text: string; shown: string[] }[] {
  return timelineOf(lesson).map(({ scene, step, start, caption: text }) =>
    typeof scene === 'object'
      ? { heading: scene.heading, start, text, shown: shownIn(scene, step) }
      : { heading: scene === 'opening' ? 'Introduction' : 'Remember', start, text, shown: [] },
  );
}
