import iconv from 'iconv-lite';
import { isUtf8 } from 'node:buffer';
import { IMPORT_LIMITS } from '../../shared/contract/client-import.ts';
import { AppError } from '../app-error.ts';

const SAVE_AS_CSV = 'In your spreadsheet, choose Save As and then CSV, and import that file.';

/** Zip holds .xlsx, .ods and .numbers; the other is the old .xls. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];

export function unreadable(message: string, cure: string): AppError {
  return new AppError('INVALID_INPUT', message, { cure, field: 'content' });
}

/** A file's text, in whichever encoding a spreadsheet or an editor saved it. */
export function decodeText(bytes: Buffer, fileName: string): string {
  const isWorkbook =
    /\.(xls[xmb]?|ods|numbers)$/i.test(fileName) ||
    WORKBOOK_SIGNATURES.includes(bytes.toString('hex', 0, 4));
  if (isWorkbook) throw unreadable(`${fileName} is a workbook, not a CSV file.`, SAVE_AS_CSV);
  if (bytes.length > IMPORT_LIMITS.megabytes * 2 ** 20) {
    throw new AppError('TOO_LARGE', `${fileName} is larger than ${IMPORT_LIMITS.megabytes} MB.`, {
      cure: 'Keep only the name and email columns, or split the list.',
    });
  }
  const text = iconv
    .decode(bytes, encodingOf(bytes))
    // Joined files repeat the byte order mark, and old tools end a file with Ctrl-Z.
    .replaceAll('\uFEFF', '')
    .replaceAll('\x1A', '');
  if (text.startsWith('%PDF') || /(?![\t-\r\x80-\x9F])\p{Cc}/u.test(text)) {
    throw unreadable(`${fileName} is not a text file.`, SAVE_AS_CSV);
  }
  return text;
}

export function encodingOf(bytes: Buffer): 'utf16le' | 'utf16be' | 'utf8' | 'windows-1252' {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe') return 'utf16le';
  if (mark === 'feff') return 'utf16be';
  // Without a mark, UTF-16 shows in the zero half of each Latin letter.
  const zeros = (parity: number): number =>
    bytes.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  const [even, odd] = [zeros(0), zeros(1)];
  if (Math.abs(even - odd) > bytes.length / 8) return odd > even ? 'utf16le' : 'utf16be';
  return isUtf8(bytes) ? 'utf8' : 'windows-1252';
}
