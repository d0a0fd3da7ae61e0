import { sql } from 'kysely';
import { exportAuditLog, listAuditLog } from '../../shared/contract/audit.ts';
import { csv } from '../../shared/csv.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import { badCursor, contains } from '../db/search.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';

const MOST_EXPORTED = 500_000;

const list = handle(listAuditLog, async (input, { tenant }) => {
  const rows = await tenant.read((db) => readEntries(db, { ...input, limit: input.limit + 1 }));
  const last = rows.length > input.limit ? rows[input.limit - 1] : undefined;
  return {
    data: rows.slice(0, input.limit).map((row) => ({
      id: row.id,
      at: isoTime(row.at),
      actorName: row.actor_name,
      actorEmail: row.actor_email,
      inNameOf: row.in_name_of,
      action: row.action,
      detail: row.detail,
    })),
    nextCursor: last ? `${last.at}.${last.id}` : null,
  };
});

const exportCsv = handle(exportAuditLog, async ({ search }, { tenant, services }) => {
  const rows = await tenant.read((db) => readEntries(db, { search, limit: MOST_EXPORTED + 1 }));
  if (rows.length > MOST_EXPORTED) {
    throw new AppError('TOO_LARGE', `An export holds at most ${MOST_EXPORTED} entries.`, {
      cure: 'Narrow it with a search.',
    });
  }
  const text = csv(
    ['Time (UTC)', 'Name', 'Email', 'In the name of', 'Action', 'Detail'],
    rows.map((row) => [
      isoTime(row.at),
      row.actor_name,
      row.actor_email,
      row.in_name_of,
      row.action,
      row.detail,
    ]),
  );
  return {
    fileName: `audit-log-${dayOf(services.now())}.csv`,
    contentType: 'text/csv; charset=utf-8',
    // Without the byte-order mark Excel misreads every name beyond ASCII.
    content: new TextEncoder().encode(`\uFEFF${text}`),
  };
});

export const auditHandlers = [list, exportCsv];

function readEntries(
  db: CompanyDb,
  { search, cursor, limit }: { search?: string; cursor?: string; limit: number },
): Promise<Row<'audit_log'>[]> {
  let query = db.selectFrom('audit_log').selectAll();
  if (search) query = query.where(contains('search', search));
  if (cursor) {
    const [, at, id] = /^(\d{1,15})\.([\w-]+)$/.exec(cursor) ?? [];
    if (id === undefined) throw badCursor();
    query = query.where(sql<boolean>`(at, id) < (${Number(at)}, ${id})`);
  }
  return query.orderBy('at', 'desc').orderBy('id', 'desc').limit(limit).execute();
}
