/** A quota or a limit on file size shows in SQLite as a failed write. */
const DISK_FULL = ['SQLITE_FULL', 'SQLITE_IOERR_WRITE', 'ENOSPC', '53100'];

/** The database was lost midway, so a write may or may not have been committed. */
export class DatabaseLost extends Error {}

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && 'code' in error && DISK_FULL.includes(String(error.code));
}

/** No fault of the work itself, which is worth doing again later. */
export function isStorageTrouble(error: unknown): boolean {
  return error instanceof DatabaseLost || isDiskFull(error);
}
