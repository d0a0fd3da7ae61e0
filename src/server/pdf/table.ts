import type { Content, Size, TableCell } from 'pdfmake/interfaces.js';
import { HAIRLINE } from './palette.ts';

/** Its heading repeats on each page. Give widths in points: a long word stretches a '*' column. */
export function pdfTable(headings: TableCell[], widths: Size[], rows: TableCell[][]): Content {
  const head = headings.map((cell) =>
    typeof cell === 'string' ? { text: cell, style: 'columnHeading' } : cell,
  );
  return {
    table: { headerRows: 1, keepWithHeaderRows: 1, widths, body: [head, ...rows] },
    layout: {
      hLineWidth: (line) => (line === 0 ? 0 : 0.5),
      hLineColor: () => HAIRLINE,
      vLineWidth: () => 0,
      paddingLeft: () => 0,
      paddingRight: (column) => (column === widths.length - 1 ? 0 : 8),
      paddingTop: () => 4,
      paddingBottom: () => 3,
    },
    fontSize: 9,
    margin: [0, 0, 0, 10],
  };
}
