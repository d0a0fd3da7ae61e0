import pdfmake from 'pdfmake';
import type { Content, StyleDictionary, TFontFamilyTypes } from 'pdfmake/interfaces.js';
import { BODY_FACE, MONO_FACE, type Face } from './faces.ts';
import { TABLE_LAYOUTS } from './layouts.ts';
import { INK, MARGIN, MUTED } from './palette.ts';
import { typeset } from './typeset.ts';

export interface PdfDocument {
  /** For the viewer's title bar. */
  title: string;
  /** On every page, beside its number. */
  footer: string;
  createdAt: number;
  /** May use the styles title, heading, subheading, muted and code. Images are data URLs. */
  content: Content;
}

const STYLES: StyleDictionary = {
  title: { fontSize: 22, bold: true, lineHeight: 1.05, margin: [0, 0, 0, 6] },
  heading: { fontSize: 14, bold: true, margin: [0, 16, 0, 6] },
  subheading: { fontSize: 11, bold: true, margin: [0, 14, 0, 5] },
  columnHeading: { fontSize: 8, bold: true, color: MUTED },
  muted: { color: MUTED },
  code: { font: MONO_FACE.name, fontSize: 8.5 },
};

const LONGEST_FOOTER = 80;
const CONTAINERS = ['stack', 'columns', 'ul', 'ol', 'table', 'body'];

const fontFiles = new Set<string>();
const faces = new Set<Face>();

pdfmake.setTableLayouts(TABLE_LAYOUTS);
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy((path) => fontFiles.has(path));

function register(face: Face): string {
  const { name, ...styles } = face;
  if (faces.has(face)) return name;
  faces.add(face);
  for (const source of Object.values(styles)) {
    fontFiles.add(typeof source === 'string' ? source : source[0]);
  }
  // Its types leave out fonts within a collection.
  pdfmake.addFonts({ [name]: styles as TFontFamilyTypes });
  return name;
}

/** pdfmake drops the style of a span that holds spans, so each run gets its own copy. */
function spans(text: unknown, style: object = {}, longestLine?: number): object[] {
  if (Array.isArray(text)) return text.flatMap((span) => spans(span, style));
  if (typeof text === 'object' && text !== null && 'text' in text) {
    return spans(text.text, { ...style, ...text });
  }
  return typeset(String(text), longestLine).map((run) => ({
    ...style,
    text: run.text,
    ...(run.face && { font: register(run.face) }),
  }));
}

function withFaces(node: unknown): unknown {
  if (typeof node === 'string') return { text: spans(node) };
  if (Array.isArray(node)) return node.map(withFaces);
  if (typeof node !== 'object' || node === null) return node;
  return Object.fromEntries(
    Object.entries(node).map(([key, value]) => {
      if (key === 'text') return [key, spans(value)];
      return [key, CONTAINERS.includes(key) ? withFaces(value) : value];
    }),
  );
}

export function print({ title, footer, content, createdAt }: PdfDocument): Promise<Buffer> {
  register(MONO_FACE);
  const characters = Array.from(footer);
  const shortFooter =
    characters.length > LONGEST_FOOTER
      ? `${characters.slice(0, LONGEST_FOOTER).join('')}…`
      : footer;
  // Set now: a face must be known before the first page is laid out.
  const footerSpans = spans(shortFooter, {}, Infinity);
  return pdfmake
    .createPdf({
      info: { title, creator: 'Parapet', producer: 'Parapet', creationDate: new Date(createdAt) },
      language: 'en',
      pageSize: 'A4',
      pageMargins: [MARGIN, MARGIN, MARGIN, 56],
      defaultStyle: { font: register(BODY_FACE), fontSize: 10, lineHeight: 1.2, color: INK },
      styles: STYLES,
      content: withFaces(content) as Content,
      footer: (page, pages) => ({
        columns: [
          { text: structuredClone(footerSpans) as Content[], width: 420 },
          { text: `Page ${page} of ${pages}`, alignment: 'right' },
        ],
        fontSize: 8,
        color: MUTED,
        margin: [MARGIN, 18, MARGIN, 0],
      }),
    })
    .getBuffer();
}
