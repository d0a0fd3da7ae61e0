import { CsvError, parse } from 'csv-parse/sync';
import { IMPORT_LIMITS, type ImportRow } from '../../shared/contract/client-import.ts';
import { AppError } from '../app-error.ts';
import { findColumns, findHeader, headingCount, holdsEmail, type Line } from './import-columns.ts';
import { decodeText, unreadable } from './import-text.ts';

const SEPARATORS = ['\t', ';', '|', ','];

/** Never in a text file, so it leaves each line whole. */
const ONE_COLUMN = '\x1F';

const MOST_COLUMNS = 500;
const LINES_COMPARED = 50;
const NO_EMAIL = /^(|-+|–|—|#?n\/?a|none|null|tbd|unknown)$/i;
const TOTAL = /^(grand |sub)?totals?:?( \d+.*)?$/i;

/** Reads a client list as people save it. The rows' names and emails are not checked yet. */
export function readClientList(
  bytes: Buffer,
  fileName: string,
): { reading: string; rows: ImportRow[] } {
  const lines = splitLines(decodeText(bytes, fileName), fileName);
  const header = findHeader(lines);
  const top = header?.row ?? titleRow(lines);
  const below = lines.filter(
    ({ row, cells }) => row > top && cells.join() !== header?.cells.join(),
  );
  const hasTotal = TOTAL.test(below.at(-1)?.cells.find(Boolean) ?? '');
  const data = hasTotal ? below.slice(0, -1) : below;
  if (data.length === 0) {
    throw unreadable(`${fileName} lists no clients.`, 'Put one client on each row.');
  }
  if (data.length > IMPORT_LIMITS.rows) {
    throw new AppError('TOO_LARGE', `${fileName} has ${data.length} rows.`, {
      cure: `Split it into lists of at most ${IMPORT_LIMITS.rows}.`,
    });
  }
  const { name, email } = findColumns(header, data);
  if (name === undefined) {
    throw unreadable(`${fileName} has no column of names.`, 'Add a column headed "Name".');
  }
  const label = (column: number): string =>
    header?.cells[column] ? `"${header.cells[column]}"` : `column ${column + 1}`;
  const reading = [
    `Names are from ${label(name)}`,
    email === undefined
      ? '; no admin emails were found.'
      : ` and admin emails from ${label(email)}.`,
    header ? ` The header is row ${header.row}.` : ' No header was recognised.',
    !header && top > 0 ? ` Row ${top} was taken for a title.` : '',
    hasTotal ? ' The last row was taken for a total.' : '',
  ].join('');
  return {
    reading,
    rows: data.map(({ row, cells }) => ({
      row,
      name: cells[name] ?? '',
      adminEmail: email === undefined ? null : addressIn(cells[email] ?? ''),
      problem:
        header && cells.slice(header.cells.length).some(Boolean)
          ? 'This row has more cells than the header. Put quotes round a name that holds the separator.'
          : null,
    })),
  };
}

export function splitLines(whole: string, fileName: string): Line[] {
  const declared = /^"?sep=(.)"?[,;\t ]*(\r\n?|\n)/i.exec(whole);
  const text = whole.slice(declared?.[0].length);
  let lines: Line[];
  try {
    lines = parseWith(text, declared?.[1] ?? separatorOf(text));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw unreadable(
      `Row ${Number(error.records) + 1} of ${fileName} has a quote (") that is not closed at the end of its cell.`,
      'Close it or remove it.',
    );
  }
  if (lines.some(({ cells }) => cells.findLastIndex(Boolean) >= MOST_COLUMNS)) {
    throw unreadable(`${fileName} has over ${MOST_COLUMNS} columns.`, 'Put one entry on each row.');
  }
  return lines;
}

/** The rows that are not empty. */
function parseWith(text: string, delimiter: string, isTrial = false): Line[] {
  const records = parse(text, {
    delimiter,
    record_delimiter: ['\r\r\n', '\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
    skip_records_with_error: isTrial,
  });
  return records
    .map((cells, index) => ({ row: index + 1, cells: cells.map(tidy) }))
    .filter(({ cells }) => cells.some(Boolean));
}

function tidy(cell: string): string {
  return cell
    .replaceAll('\u200B', '')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^=?"([^"]*)"$/, '$1')
    .replace(/^'(?=[=+\-@])/, '')
    .normalize();
}

/** The separator that brings out the headings and the emails, or that most rows hold. */
function separatorOf(text: string): string {
  let best = { separator: ONE_COLUMN, merit: 0 };
  for (const separator of SEPARATORS.filter((each) => text.includes(each))) {
    const lines = parseWith(text, separator, true).slice(0, LINES_COMPARED);
    const split = lines.filter(({ cells }) => cells.length > 1);
    const header = findHeader(lines);
    const headings = header && header.cells.length > 1 ? headingCount(header) : 0;
    const emails = split.filter(({ cells }) =>
      cells.some((cell) => holdsEmail(cell) && !/[,;|]/.test(cell)),
    ).length;
    // "Acme, Inc." in a plain list of names is one name, and so is anything under a lone heading.
    const isProse = header !== undefined || (separator === ',' && !/,(?! )/.test(text));
    const isRegular = !isProse && 2 * split.length > lines.length;
    const merit = 100 * headings + emails + (isRegular ? split.length / lines.length : 0);
    if (merit > best.merit) best = { separator, merit };
  }
  return best.separator;
}

/** With no header, a title is a lone cell that an empty row parts from the list. 0 for none. */
function titleRow([first, second, third]: readonly Line[]): number {
  if (!first || !second || first.cells.filter(Boolean).length > 1) return 0;
  const isParted = second.row > first.row + 1 && third?.row === second.row + 1;
  return isParted || /^((my|our|all) )?(client|customer)s? list\b/i.test(first.cells.join(''))
    ? first.row
    : 0;
}

/** Mail programs copy an address as `Name <address>` or as a link. */
export function addressIn(cell: string): string | null {
  if (NO_EMAIL.test(cell)) return null;
  return (/^[^<>@]*<([^<>]*)>$/.exec(cell)?.[1] ?? cell).replace(/^mailto:/i, '');
}
