import { stringify } from 'csv-stringify/sync';

/** A cell that a spreadsheet would run as a formula gets an apostrophe in front. */
function asText(cell: string): string {
  const text = cell.replaceAll('\0', '');
  return /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text;
}

export function csvLines(rows: readonly (readonly string[])[]): string {
  // Where the list separator is a semicolon, an unquoted one would start a new cell.
  return stringify(
    rows.map((row) => row.map(asText)),
    { quoted_match: /[;\t\r\n]/ },
  );
}

export function csv(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return csvLines([header, ...rows]);
}
