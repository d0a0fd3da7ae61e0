import type { CustomTableLayout } from 'pdfmake/interfaces.js';
import { HAIRLINE } from './palette.ts';

/** A document names these, since functions cannot be sent to the thread that prints it. */
export const TABLE_LAYOUTS: Record<string, CustomTableLayout> = {
  ruled: {
    hLineWidth: (line, { table }) => (line < (table.headerRows ?? 0) ? 0 : 0.5),
    hLineColor: () => HAIRLINE,
    vLineWidth: () => 0,
    paddingLeft: () => 0,
    paddingRight: (column, { table }) => (column + 1 === table.body[0]?.length ? 0 : 8),
    paddingTop: () => 4,
    paddingBottom: () => 2,
  },
  tiles: {
    hLineWidth: () => 0,
    vLineWidth: (line, { table }) => (line === 0 || line === table.body[0]?.length ? 0 : 6),
    vLineColor: () => 'white',
  },
};
