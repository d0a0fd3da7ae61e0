import type { PdfDocument } from './print.ts';

/** A4 pages. Text in any script gets a font that has it, and nothing is read from disk or the web. */
export async function renderPdf(document: PdfDocument): Promise<Buffer> {
  const { print } = await import('./print.ts');
  return print(document);
}
