import type { Content, Size, TableCell } from 'pdfmake/interfaces.js';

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
    layout: 'ruled',
    fontSize: 9,
    margin: [0, 0, 0, 10],
  };
}
