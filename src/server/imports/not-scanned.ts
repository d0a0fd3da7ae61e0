import { isImported, PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';

type Source = Pick<Row<'sources'>, 'platform'>;

export function notScanned({ platform }: Source): AppError {
  const message = `These ${PLATFORM_NAMES[platform]} results were imported, so Parapet cannot scan for them.`;
  return new AppError('CONFLICT', message, { cure: 'Run the tool again, and import its results.' });
}

export function requireScannable(source: Source): void {
  if (isImported(source.platform)) throw notScanned(source);
}
