import { findProgram } from './peers.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome-stable', 'google-chrome'];

/** PARAPET_CHROMIUM, else one on PATH. Undefined leaves Playwright to use its own. */
export function findChromium() {
  return process.env.PARAPET_CHROMIUM ?? NAMES.map((name) => findProgram(name)).find(Boolean);
}
