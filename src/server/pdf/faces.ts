import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { create } from 'fontkit';

/** A file, or a file and the name of one font in that collection. */
type FontSource = string | [string, string];

export interface Face {
  name: string;
  normal: FontSource;
  bold: FontSource;
  italics: FontSource;
  bolditalics: FontSource;
}

const { resolve } = createRequire(import.meta.url);
const roboto = (style: string): string => resolve(`pdfmake/fonts/Roboto/Roboto-${style}.ttf`);
const dejaVu = (name: string): string => resolve(`dejavu-fonts-ttf/ttf/DejaVu${name}.ttf`);

/** Latin, Greek and Cyrillic. */
export const BODY_FACE: Face = {
  name: 'Roboto',
  normal: roboto('Regular'),
  bold: roboto('Medium'),
  italics: roboto('Italic'),
  bolditalics: roboto('MediumItalic'),
};

export const MONO_FACE = upright('Mono', dejaVu('SansMono'), dejaVu('SansMono-Bold'));

/** Arabic, Hebrew, Armenian, Georgian and symbols. */
const WIDE_FACE = upright('DejaVu', dejaVu('Sans'), dejaVu('Sans-Bold'));

const NOTO_SCRIPTS =
  'Arabic Thai Devanagari Bengali Tamil Telugu Kannada Malayalam Gujarati Gurmukhi Sinhala Khmer Myanmar Ethiopic';

/** Chinese, Japanese and Korean fonts are too large to ship, and every desktop has them. */
const SYSTEM_FONTS = [
  ...['opentype/noto', 'noto-cjk', 'noto', 'google-noto-sans-cjk-fonts'].map(
    (folder) => `/usr/share/fonts/${folder}/NotoSansCJK-Regular.ttc`,
  ),
  ...NOTO_SCRIPTS.split(' ').map(
    (script) => `/usr/share/fonts/truetype/noto/NotoSans${script}-Regular.ttf`,
  ),
  '/System/Library/Fonts/Supplemental/Arial Unicode.ttf',
  ...['msyh.ttc', 'YuGothR.ttc', 'malgun.ttf', 'Nirmala.ttf', 'Nirmala.ttc', 'LeelawUI.ttf'].map(
    (file) => join(process.env.WINDIR ?? 'C:\\Windows', 'Fonts', file),
  ),
];

function upright(name: string, normal: FontSource, bold: FontSource = normal): Face {
  return { name, normal, bold, italics: normal, bolditalics: bold };
}

interface Coverage {
  face: Face;
  has: (codePoint: number) => boolean;
}

const opened = new Map<string, Coverage | undefined>();

function open(file: string, known?: Face): Coverage | undefined {
  if (!opened.has(file)) opened.set(file, existsSync(file) ? read(file, known) : undefined);
  return opened.get(file);
}

function read(file: string, known: Face | undefined): Coverage | undefined {
  const found = create(readFileSync(file));
  const font = 'fonts' in found ? found.fonts[0] : found;
  if (!font) return undefined;
  const source: FontSource = 'fonts' in found ? [file, String(font.postscriptName)] : file;
  return {
    face: known ?? upright(file, source),
    has: (codePoint) => font.hasGlyphForCodePoint(codePoint),
  };
}

/** The first face that can draw all of these characters. Files are opened only when needed. */
export function faceFor(characters: string): Face | undefined {
  const codePoints = Array.from(characters, (character) => character.codePointAt(0) ?? 0);
  const covers = (file: string, known?: Face): Face | undefined => {
    const coverage = open(file, known);
    return coverage && codePoints.every(coverage.has) ? coverage.face : undefined;
  };
  const shipped = covers(roboto('Regular'), BODY_FACE) ?? covers(dejaVu('Sans'), WIDE_FACE);
  if (shipped) return shipped;
  for (const file of [
    ...(process.env.PARAPET_PDF_FONTS?.split(delimiter) ?? []),
    ...SYSTEM_FONTS,
  ]) {
    const face = covers(file);
    if (face) return face;
  }
  return undefined;
}
