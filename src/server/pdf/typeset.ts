import bidiFactory from 'bidi-js';
import { RIGHT_TO_LEFT, RIGHT_TO_LEFT_LINE } from './direction.ts';
import { BODY_FACE, faceFor, type Face } from './faces.ts';

/** Text that one face draws. Without a face it keeps that of its paragraph. */
export interface Run {
  text: string;
  face?: Face;
}

const bidi = bidiFactory();
const graphemes = new Intl.Segmenter();

const PLAIN = /^[\n -~]*$/;
const INVISIBLE = /[^\P{Cc}\n]|[^\P{Cf}\u200c]|\p{Variation_Selector}/gu;

/** Splits text into runs by face, in the order in which they are drawn. */
export function typeset(given: string, longestLine: number = RIGHT_TO_LEFT_LINE): Run[] {
  if (PLAIN.test(given)) return [{ text: given }];
  const text = given.normalize().replaceAll('\t', ' ').replaceAll(INVISIBLE, '');
  if (!RIGHT_TO_LEFT.test(text)) return runsOf(text);
  const runs = text
    .split('\n')
    .flatMap((line) => (RIGHT_TO_LEFT.test(line) ? wrapped(line, longestLine) : [line]))
    .flatMap((line, at) => [...(at > 0 ? [{ text: '\n' }] : []), ...inVisualOrder(line)]);
  return joined(runs, (a, b) => !a.face && !b.face);
}

function runsOf(text: string): Run[] {
  const runs = Array.from(graphemes.segment(text), ({ segment }) => runOf(segment));
  return joined(runs, (a, b) => a.face === b.face);
}

/** pdfmake can cut a long word to fit only if it is one run. */
function joined(runs: readonly Run[], belongs: (last: Run, next: Run) => boolean): Run[] {
  const all: Run[] = [];
  for (const run of runs) {
    const last = all.at(-1);
    if (last && belongs(last, run)) last.text += run.text;
    else all.push(run);
  }
  return all;
}

/** A character that no font has is spelled out, where a font would draw a box. */
function runOf(grapheme: string): Run {
  const face = PLAIN.test(grapheme) ? BODY_FACE : faceFor(grapheme);
  if (face) return face === BODY_FACE ? { text: grapheme } : { text: grapheme, face };
  const codes = Array.from(grapheme, (character) =>
    (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0'),
  );
  return { text: codes.map((code) => `[U+${code}]`).join('') };
}

function wrapped(line: string, longest: number): string[] {
  const lines: string[] = [];
  for (const word of line.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < longest) {
      lines[lines.length - 1] = `${last} ${word}`;
    } else lines.push(word);
  }
  return lines;
}

/** The font engine turns each word of such a script around by itself; the rest is done here. */
function inVisualOrder(line: string): Run[] {
  if (!RIGHT_TO_LEFT.test(line)) return runsOf(line);
  const embedding = bidi.getEmbeddingLevels(line);
  const places = bidi.getReorderedIndices(line, embedding);
  const placeOf = new Map(places.map((index, place) => [index, place]));
  const words = /[\p{sc=Arabic}\p{sc=Hebrew}\p{M}\u0640\u200c]+|\P{M}\p{M}*/gu;
  const pieces = [...line.matchAll(words)].toSorted(
    (a, b) => (placeOf.get(a.index) ?? 0) - (placeOf.get(b.index) ?? 0),
  );
  return pieces.flatMap(({ 0: piece, index }) => {
    const isTurned = (embedding.levels[index] ?? 0) % 2 === 1;
    if (!RIGHT_TO_LEFT.test(piece)) {
      return runsOf((isTurned && bidi.getMirroredCharacter(piece)) || piece);
    }
    // Arabic digits read left to right, so each is drawn alone.
    if (!isTurned) return Array.from(piece, runOf);
    const face = faceFor(piece);
    return face ? [{ text: piece, face }] : runsOf(piece);
  });
}
