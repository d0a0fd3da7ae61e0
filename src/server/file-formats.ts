import { AppError } from './app-error.ts';

const OFFICE = 'application/vnd.openxmlformats-officedocument';
const ZIP = 'PK\x03\x04';

/** `head` is the first bytes, read as Latin-1. Text has none. */
const FORMATS = {
  png: { head: '\x89PNG\r\n', extension: /\.png$/i, contentType: 'image/png' },
  jpeg: { head: '\xFF\xD8\xFF', extension: /\.jpe?g$/i, contentType: 'image/jpeg' },
  pdf: { head: '%PDF-', extension: /\.pdf$/i, contentType: 'application/pdf' },
  docx: { head: ZIP, extension: /\.docx$/i, contentType: `${OFFICE}.wordprocessingml.document` },
  xlsx: { head: ZIP, extension: /\.xlsx$/i, contentType: `${OFFICE}.spreadsheetml.sheet` },
  csv: { head: undefined, extension: /\.csv$/i, contentType: 'text/csv' },
  txt: { head: undefined, extension: /\.txt$/i, contentType: 'text/plain' },
};

export type FileFormat = keyof typeof FORMATS;

export function contentTypeOf(format: FileFormat): string {
  return FORMATS[format].contentType;
}

/** Only UTF-16, which says so in its first two bytes, has NULs in text. */
function isText(content: Buffer): boolean {
  const mark = content.toString('hex', 0, 2);
  return mark === 'fffe' || mark === 'feff' || !content.subarray(0, 4096).includes(0);
}

/** The format that both the content and the name show, or a refusal that names `field`. */
export function requireFormat<Format extends FileFormat>(
  { name, content }: { name: string; content: Buffer },
  allowed: readonly Format[],
  field: string,
): Format {
  const start = content.toString('latin1', 0, 8);
  const byHead = allowed.filter((each) => {
    const { head } = FORMATS[each];
    return head !== undefined && start.startsWith(head);
  });
  const byText = allowed.filter((each) => FORMATS[each].head === undefined && isText(content));
  const format = (byHead.length > 0 ? byHead : byText).find((each) =>
    FORMATS[each].extension.test(name),
  );
  if (format) return format;
  const names = allowed.map((each) => each.toUpperCase());
  const [only] = byHead;
  const message =
    only && byHead.length === 1
      ? `This file is a ${only.toUpperCase()}, so its name must end in .${only}.`
      : `This file is not a ${names.slice(0, -1).join(', ')} or ${names.at(-1)}.`;
  throw new AppError('INVALID_INPUT', message, { field });
}
