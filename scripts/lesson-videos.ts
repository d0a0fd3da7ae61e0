// Renders the course's videos, posters and caption files: `node scripts/lesson-videos.ts [LESSON...]`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { LESSONS } from '../resources/course/course.ts';
import { timelineOf, type Beat } from '../resources/course/timeline.ts';
import { findChromium } from '../tests/support/chromium.ts';
import { REPOSITORY } from '../tests/support/peers.ts';
import { ffmpeg, webVtt } from './ffmpeg.ts';
import { slideOf } from './lesson-videos/slides.ts';

const MEDIA = join(REPOSITORY, 'src/renderer/media/lessons');
const FADE_SECONDS = 0.4;
const FRAMES_A_SECOND = 15;

const OVERFLOWS = `[...document.querySelectorAll('main, footer')].some((part) => part.scrollHeight > part.clientHeight)`;

/** H.264 in MP4, which Chromium, Electron, Firefox and Safari all play. */
const ENCODING = '-c:v libx264 -preset veryfast -crf 21 -g 300 -bf 8 -movflags +faststart';
const COLOUR = '-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1';

function encode(beats: Beat[], frames: string[], file: string): void {
  const held = beats.map(
    ({ start, end }, index) =>
      `[${index}]scale=out_color_matrix=bt709,format=yuv420p,tpad=stop_mode=clone:stop_duration=${end - start + FADE_SECONDS}[held${index}]`,
  );
  const fades = beats.slice(1).map(({ start }, before) => {
    const from = before === 0 ? '[held0]' : `[faded${before}]`;
    return `${from}[held${before + 1}]xfade=duration=${FADE_SECONDS}:offset=${start - FADE_SECONDS}[faded${before + 1}]`;
  });
  ffmpeg(
    ...frames.flatMap((frame) => ['-framerate', `${FRAMES_A_SECOND}`, '-i', frame]),
    '-filter_complex',
    [...held, ...fades].join(';'),
    ...`-map [faded${fades.length}] -pix_fmt yuv420p ${ENCODING} ${COLOUR}`.split(' '),
    file,
  );
}

const wanted = process.argv.slice(2);
const strangers = wanted.filter((id) => LESSONS.every((lesson) => lesson.id !== id));
if (strangers.length > 0) throw new Error(`There is no lesson ${strangers.join(', ')}.`);

mkdirSync(MEDIA, { recursive: true });
const scratch = mkdtempSync(join(tmpdir(), 'parapet-lessons-'));
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  for (const lesson of LESSONS.filter(({ id }) => wanted.length === 0 || wanted.includes(id))) {
    const shoot = async (beat: Beat, name: string): Promise<string> => {
      const path = join(scratch, `${name}.png`);
      await page.setContent(slideOf(lesson, beat));
      if (await page.evaluate<boolean>(OVERFLOWS))
        throw new Error(`This slide overflows: ${beat.caption}`);
      await page.screenshot({ path });
      return path;
    };
    const beats = timelineOf(lesson);
    const frames: string[] = [];
    for (const beat of beats) frames.push(await shoot(beat, `${frames.length}`));
    encode(beats, frames, join(MEDIA, `${lesson.id}.mp4`));
    const cover = await shoot(
      { scene: 'opening', step: 0, caption: '', start: 0, end: 0 },
      'cover',
    );
    ffmpeg('-i', cover, '-quality', '80', join(MEDIA, `${lesson.id}.webp`));
    writeFileSync(join(MEDIA, `${lesson.id}.vtt`), webVtt(beats));
  }
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
