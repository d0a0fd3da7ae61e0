const FILES = import.meta.glob<string>('../../media/lessons/*', {
  eager: true,
  query: '?no-inline',
  import: 'default',
});

/** A lesson's built-in video, poster or captions. `scripts/lesson-videos.ts` makes them. */
export function lessonFile(videoId: string, ending: 'mp4' | 'webp' | 'vtt'): string | undefined {
  return FILES[`../../media/lessons/${videoId}.${ending}`];
}

export function clockTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
