import { parse } from 'csv-parse/sync';
import { dayOf } from '../../../../shared/domain/time.ts';
import { sortBy } from '../../../engine/order.ts';
import type { CredentialReport, UserCredentials } from '../facts.ts';

const ROOT_ROW = '<root_account>';
const NO_DATE = new Set(['n/a', 'no_information', 'not_supported']);

type Row = Record<string, string | undefined>;

function cell(row: Row, column: string): string {
  const value = row[column];
  if (value === undefined) throw new Error(`the credential report has no column ${column}.`);
  return value;
}

function flag(row: Row, column: string): boolean {
  const value = cell(row, column).toLowerCase();
  if (value !== 'true' && value !== 'false')
    throw new Error(`the credential report's ${column} is neither true nor false.`);
  return value === 'true';
}

function time(row: Row, column: string): number | null {
  const value = cell(row, column);
  if (NO_DATE.has(value.toLowerCase())) return null;
  const parsed = Date.parse(value);
  if (Number.isNaN(parsed)) throw new Error(`the credential report's ${column} is not a date.`);
  return parsed;
}

function day(row: Row, column: string): string | null {
  const at = time(row, column);
  return at === null ? null : dayOf(at);
}

/** To the second, which is as exact as the report is. */
export function moment(at: number): string {
  return `${new Date(at).toISOString().slice(0, 19)}Z`;
}

function credentialsOf(row: Row, createdAt: number): UserCredentials {
  // An inactive key keeps its dates, so `active` is asked first.
  const keys = ['access_key_1', 'access_key_2']
    .filter((key) => flag(row, `${key}_active`))
    .map((key) => ({
      createdAt: moment(time(row, `${key}_last_rotated`) ?? createdAt),
      usedOn: day(row, `${key}_last_used_date`),
    }));
  return {
    password: flag(row, 'password_enabled')
      ? {
          setAt: moment(time(row, 'password_last_changed') ?? createdAt),
          usedOn: day(row, 'password_last_used'),
        }
      : null,
    hasMfa: flag(row, 'mfa_active'),
    keys: sortBy(keys, (key) => key.createdAt),
  };
}

export function parseCredentialReport(csv: string, generatedAt: number): CredentialReport {
  const report: CredentialReport = { generatedAt, root: null, users: new Map() };
  // AWS does not quote a comma in a user's name. Such a row is left out, and the user read live.
  const rows: Row[] = parse(csv, {
    columns: true,
    skip_empty_lines: true,
    skip_records_with_error: true,
  });
  for (const row of rows) {
    if (cell(row, 'user') === ROOT_ROW) {
      const keyDays = [1, 2].flatMap((slot) => day(row, `access_key_${slot}_last_used_date`) ?? []);
      report.root = {
        passwordUsedOn: day(row, 'password_last_used'),
        keyUsedOn: keyDays.sort().at(-1) ?? null,
      };
    } else {
      const createdAt = time(row, 'user_creation_time') ?? 0;
      report.users.set(cell(row, 'user'), {
        createdAt,
        credentials: credentialsOf(row, createdAt),
      });
    }
  }
  return report;
}
