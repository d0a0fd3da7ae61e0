// Draws every icon of the desktop app and its installers from src/renderer/icon.svg.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import { findChromium } from '../tests/support/chromium.ts';
import { REPOSITORY } from '../tests/support/peers.ts';

const APP = readFileSync(join(REPOSITORY, 'src/renderer/icon.svg'), 'utf8');
const framed = (svg: string, box: string): string =>
  svg.replace(/viewBox=".*?"/, `viewBox="${box}"`);

/** macOS leaves a margin around its icons. */
const MAC_APP = framed(APP, '-4 -4 40 40');
/** The shield alone, in black, which macOS tints. */
const TEMPLATE = framed(APP, '5 5.75 22 22')
  .replace(/<rect.*?\/>/, '')
  .replace('#fff', '#000');
const UNREAD =
  '<svg viewBox="0 0 16 16"><circle cx="8" cy="8" r="6.5" fill="#c50f1f" stroke="#fff" stroke-width="1.5"/></svg>';

const PNGS: (readonly [file: string, svg: string, size: number])[] = [
  ['resources/icons/tray.png', APP, 32],
  ['resources/icons/tray@2x.png', APP, 64],
  ['resources/icons/trayTemplate.png', TEMPLATE, 16],
  ['resources/icons/trayTemplate@2x.png', TEMPLATE, 32],
  ['resources/icons/unread.png', UNREAD, 16],
  ['resources/icons/unread@2x.png', UNREAD, 32],
  ['resources/icons/window.png', APP, 256],
  ['build/icon-mac.png', MAC_APP, 1024],
  ...[32, 48, 128, 256, 512].map((size) => [`build/icons/${size}x${size}.png`, APP, size] as const),
];
const ICOS = {
  'resources/icons/tray.ico': [16, 20, 24, 32],
  'build/icon.ico': [16, 24, 32, 48, 64, 256],
};

const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage();

async function draw(svg: string, size: number): Promise<Buffer> {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(`<style>body{margin:0}svg{display:block}</style>${svg}`);
  return page.screenshot({ omitBackground: true });
}

/** An ICO file is a directory of its images, which may be PNGs. */
async function drawIco(sizes: readonly number[]): Promise<Buffer> {
  const directory = Buffer.alloc(6 + 16 * sizes.length);
  directory.writeUInt16LE(1, 2);
  directory.writeUInt16LE(sizes.length, 4);
  let file = directory;
  for (const [index, size] of sizes.entries()) {
    const png = await draw(APP, size);
    const entry = file.subarray(6 + 16 * index);
    // Width, height, no palette, one plane and 32 bits. A side of 256 is written as 0.
    entry.set([size % 256, size % 256, 0, 0, 1, 0, 32, 0]);
    entry.writeUInt32LE(png.length, 8);
    entry.writeUInt32LE(file.length, 12);
    file = Buffer.concat([file, png]);
  }
  return file;
}

function save(file: string, content: Buffer): void {
  mkdirSync(dirname(join(REPOSITORY, file)), { recursive: true });
  writeFileSync(join(REPOSITORY, file), content);
}

try {
  for (const [file, svg, size] of PNGS) save(file, await draw(svg, size));
  for (const [file, sizes] of Object.entries(ICOS)) save(file, await drawIco(sizes));
} finally {
  await browser.close();
}
