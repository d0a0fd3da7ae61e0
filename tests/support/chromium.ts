import { findProgram } from './peers.ts';

/** The shell has no browser around its pages, which makes the tests much quicker. */
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome-stable',
  'google-chrome',
];

/** PARAPET_CHROMIUM, else one on PATH. Undefined leaves Playwright to use its own. */
export function findChromium() {
  return process.env.PARAPET_CHROMIUM ?? NAMES.map((name) => findProgram(name)).find(Boolean);
}
