// Remakes the welcome video and the help pictures from the sample company, with the app as last built.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { button, openCloudSecurity, opportunityCard, overlay } from '../tests/e2e/journey-steps.ts';
import { REPOSITORY } from '../tests/support/peers.ts';
import { ffmpeg, webVtt } from './ffmpeg.ts';
import { settle, withSample } from './with-sample.ts';

const MEDIA = join(REPOSITORY, 'src/renderer/media');
const SECONDS_EACH = 5;
const FADE_SECONDS = 0.5;

interface Scene {
  caption: string;
  show: (page: Page) => Promise<unknown>;
  /** The help picture that it also serves as. */
  help?: string;
}

const goTo = (page: Page, link: string): Promise<void> =>
  page.getByRole('navigation').getByRole('link', { name: link }).click();

const SCENES: Scene[] = [
  {
    caption: 'Parapet grades your security, and says how much of it was really checked.',
    help: 'dashboard',
    show: (page) => page.locator('figure svg').waitFor(),
  },
  {
    caption: 'Everything that it finds is ranked, so you can work from the top.',
    help: 'cloud',
    show: openCloudSecurity,
  },
  {
    caption: 'Each finding names the asset, and the evidence against it.',
    async show(page) {
      await opportunityCard(page, 'S3 bucket').first().getByRole('link').click();
      await button(overlay(page), 'Verify fix').last().waitFor();
    },
  },
  {
    caption: 'Fix It gives you the steps and the command. Verify fix then closes the finding.',
    async show(page) {
      await button(overlay(page), 'Fix It').first().click();
      await overlay(page).getByText('Report Issue').waitFor();
    },
  },
  {
    caption: 'It only ever reads. What it could not read is shown as unknown, never as a pass.',
    async show(page) {
      await page.goto(new URL('/dashboard?connectors=open', page.url()).href);
      await overlay(page)
        .getByText('Partly read')
        .first()
        .evaluate((tag) => tag.scrollIntoView({ block: 'center' }));
    },
  },
  {
    caption: 'And a service provider sees every client on one page.',
    help: 'companies',
    async show(page) {
      await page.keyboard.press('Escape');
      await goTo(page, 'Companies');
      await page.getByRole('table').waitFor();
    },
  },
];

/** Pages with a help picture that the video leaves out. */
const OTHER_PAGES = {
  email: 'Email Security',
  saas: 'SaaS Security',
  identity: 'Identity & Access',
  sweeper: 'Sweeper',
};

/** Those that have no chart to wait for. */
const PLAIN_PAGES = {
  training: '/securityTraining',
  lesson: '/securityTraining/security-awareness',
  'training-manage': '/securityTraining/security-awareness/manage',
  policies: '/policy-management',
  trust: '/trust',
  frameworks: '/frameworks',
  changes: '/changes',
  endpoints: '/endpoint-health',
  ransomware: '/ransomware-protection',
};

function makeVideo(frames: string[]): void {
  const inputs = frames.flatMap((frame) => [
    '-loop',
    '1',
    '-framerate',
    '12',
    '-t',
    `${SECONDS_EACH + FADE_SECONDS}`,
    '-i',
    frame,
  ]);
  const fades = frames.slice(1).map((_, before) => {
    const from = before === 0 ? '[0]' : `[faded${before}]`;
    return `${from}[${before + 1}]xfade=duration=${FADE_SECONDS}:offset=${(before + 1) * SECONDS_EACH}[faded${before + 1}]`;
  });
  const encoding = [
    '-c:v',
    'libvpx-vp9',
    '-pix_fmt',
    'yuv420p',
    '-crf',
    '36',
    '-b:v',
    '0',
    '-g',
    '400',
    '-cpu-used',
    '5',
  ];
  ffmpeg(
    ...inputs,
    '-filter_complex',
    fades.join(';'),
    '-map',
    `[faded${fades.length}]`,
    ...encoding,
    join(MEDIA, 'welcome.webm'),
  );

  const cues = SCENES.map(({ caption }, index) => ({
    caption,
    start: index * SECONDS_EACH,
    end: (index + 1) * SECONDS_EACH,
  }));
  writeFileSync(join(MEDIA, 'welcome.vtt'), webVtt(cues));
}

await withSample({ viewport: { width: 1280, height: 720 } }, async (page, scratch) => {
  const frames: string[] = [];
  for (const { show, help } of SCENES) {
    const frame = join(scratch, `scene-${frames.length}.png`);
    await show(page);
    await settle(page);
    await page.screenshot({ path: frame });
    frames.push(frame);
    if (help) ffmpeg('-i', frame, '-quality', '85', join(MEDIA, `help-${help}.webp`));
  }
  makeVideo(frames);
  async function picture(help: string, content: string): Promise<void> {
    const frame = join(scratch, `${help}.png`);
    await page.locator(content).first().waitFor();
    await settle(page);
    await page.screenshot({ path: frame });
    ffmpeg('-i', frame, '-quality', '85', join(MEDIA, `help-${help}.webp`));
  }
  for (const [help, link] of Object.entries(OTHER_PAGES)) {
    await goTo(page, link);
    await picture(help, 'figure svg');
  }
  for (const [help, path] of Object.entries(PLAIN_PAGES)) {
    await page.goto(new URL(path, page.url()).href);
    await picture(help, 'main :is(h2, li, td)');
  }
});
