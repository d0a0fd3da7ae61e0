import { email as emailField } from '../../shared/contract/fields.ts';
import type { Candidate } from '../../shared/contract/learners.ts';
import { AppError } from '../app-error.ts';
import type { Line } from '../providers/import-columns.ts';
import { addressIn, splitLines } from '../providers/import-file.ts';
import { decodeText, unreadable } from '../providers/import-text.ts';

const MOST_ROWS = 5000;

const HEADINGS = {
  email: /^(work|business|primary|user|employee)?e?mail(address)?(required)?$/,
  name: /^(full|display|employee)?name$|^employee$/,
  first: /^(first|given|fore)name(required)?$/,
  last: /^(last|family|sur)name(required)?$/,
};

function emailIn(cell = ''): string | undefined {
  return emailField.safeParse(addressIn(cell)).data;
}

function columnOf(header: Line | undefined, heading: RegExp): number {
  return (
    header?.cells.findIndex((cell) => heading.test(cell.toLowerCase().replace(/\P{L}/gu, ''))) ?? -1
  );
}

/** The column that holds most addresses, leaving out those of managers. */
function fullestColumn(rows: readonly Line[], header: Line | undefined): number {
  const counts: number[] = [];
  for (const { cells } of rows) {
    for (const [column, cell] of cells.entries()) {
      const isOwn = cell.includes('@') && !/manager|supervisor/i.test(header?.cells[column] ?? '');
      counts[column] = (counts[column] ?? 0) + Number(isOwn);
    }
  }
  return counts.indexOf(Math.max(...counts));
}

/** Reads a staff list as people save it. Every row below the header is either a person or skipped by number. */
export function readLearnerList(
  bytes: Buffer,
  fileName: string,
): { people: Candidate[]; skipped: { row: number; problem: string }[] } {
  const lines = splitLines(decodeText(bytes, fileName), fileName);
  if (lines.length > MOST_ROWS) {
    throw new AppError('TOO_LARGE', `${fileName} has ${lines.length} rows.`, {
      cure: `Split it into lists of at most ${MOST_ROWS}.`,
    });
  }
  const start = lines.findIndex(({ cells }) => cells.some((cell) => cell.includes('@')));
  if (start === -1)
    throw unreadable(
      `${fileName} has no email addresses.`,
      'Put one person on each row, with their email.',
    );
  const header = lines
    .slice(0, start)
    .findLast((line) => Object.values(HEADINGS).some((heading) => columnOf(line, heading) >= 0));
  const rows = header
    ? lines.filter(({ row, cells }) => row > header.row && cells.join() !== header.cells.join())
    : lines.slice(start);
  const headed = columnOf(header, HEADINGS.email);
  const emailAt = headed >= 0 ? headed : fullestColumn(rows, header);
  const [nameAt = -1, firstAt = -1, lastAt = -1] = [
    HEADINGS.name,
    HEADINGS.first,
    HEADINGS.last,
  ].map((heading) => columnOf(header, heading));
  const nameIn = (cells: string[]): string =>
    header
      ? cells[nameAt] || [cells[firstAt], cells[lastAt]].join(' ').trim()
      : (cells.find((cell) => cell !== '' && !/[@\d]/.test(cell)) ?? '');
  const people = new Map<string, Candidate>();
  const skipped = [];
  for (const { row, cells } of rows) {
    const given = cells[emailAt] ?? '';
    const email = emailIn(given);
    if (email === undefined) {
      skipped.push({
        row,
        problem: given ? `“${given.slice(0, 80)}” is not an email address.` : 'It has no email.',
      });
    } else if (people.has(email)) {
      skipped.push({ row, problem: `${email} is listed twice.` });
    } else {
      const name = nameIn(cells) || (/^"?([^<>@"]*)"? ?</.exec(given)?.[1] ?? '');
      people.set(email, { email, name: name.trim().slice(0, 200) });
    }
  }
  return { people: [...people.values()], skipped };
}
