import type { Content, Size, TableCell } from 'pdfmake/interfaces.js';
import { HAIRLINE } from './palette.ts';

/**
 * Its headings repeat on each page, under the title if it has one. Give widths in points: a long
 * word stretches a '*' column.
 */
export function pdfTable(
  headings: TableCell[],
  widths: Size[],
  rows: TableCell[][],
  title?: string,
): Content {
  const head: TableCell[][] = [
    headings.map((cell) =>
      typeof cell === 'string' ? { text: cell, style: 'columnHeading' } : cell,
    ),
  ];
  if (title !== undefined) {
    const cell = { text: title, style: 'heading', marginTop: 8, marginBottom: 0 };
    head.unshift([{ ...cell, colSpan: widths.length }, ...widths.slice(1).map(() => '')]);
  }
  return {
    table: {
      headerRows: head.length,
      keepWithHeaderRows: 1,
      dontBreakRows: true,
      widths,
      body: [...head, ...rows],
    },
    layout: {
      hLineWidth: (line) => (line < head.length ? 0 : 0.5),
      hLineColor: () => HAIRLINE,
      vLineWidth: () => 0,
      paddingLeft: () => 0,
      paddingRight: (column) => (column === widths.length - 1 ? 0 : 8),
      paddingTop: () => 4,
      paddingBottom: () => 2,
    },
    fontSize: 9,
    margin: [0, 0, 0, 10],
  };
}
