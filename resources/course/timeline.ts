import type { Lesson, Scene } from './lesson.ts';

/** One picture of a video, with its caption. Times are in seconds. */
export interface Beat {
  scene: Scene | 'opening' | 'closing';
  /** Which of the scene's captions this is. */
  step: number;
  caption: string;
  start: number;
  end: number;
}

const WORDS_A_SECOND = 3.2;
const SECONDS_TO_LOOK = 2.5;
const SECONDS_FOR_TAKEAWAYS = 3;

function captionsOf(scene: Scene): string[] {
  if (scene.kind === 'compare') return [scene.avoid.say, scene.prefer.say];
  if (scene.kind !== 'example') return scene.points.map(({ say }) => say);
  return [scene.say, ...scene.lines.flatMap(({ flag }) => flag?.say ?? [])];
}

/** The video and its transcript are both made from this, so they keep the same time. */
export function timelineOf({ opening, scenes, closing }: Lesson): Beat[] {
  const parts: Omit<Beat, 'start' | 'end'>[] = [
    { scene: 'opening', step: 0, caption: opening },
    ...scenes.flatMap((scene) =>
      captionsOf(scene).map((caption, step) => ({ scene, step, caption })),
    ),
    { scene: 'closing', step: 0, caption: closing },
  ];
  let end = 0;
  return parts.map((part) => {
    const start = end;
    end += Math.round(SECONDS_TO_LOOK + part.caption.split(' ').length / WORDS_A_SECOND);
    if (part.scene === 'closing') end += SECONDS_FOR_TAKEAWAYS;
    return { ...part, start, end };
  });
}
