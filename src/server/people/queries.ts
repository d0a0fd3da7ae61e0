import {
  getIdentityMetrics,
  type getMfaAdoption,
  type IdentityMetrics,
  type listIdentityUsers,
  type UserDetail,
  type UserQuery,
} from '../../shared/contract/identity.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import { orderOf } from '../../shared/domain/user-query.ts';
import { AppError } from '../app-error.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import { contains } from '../db/search.ts';
import type { CompanyDb } from '../db/tenant.ts';

export const metricsColumn = jsonColumn(getIdentityMetrics.output.shape.data);

const SORT_COLUMNS = {
  name: 'name_key',
  status: 'status',
  lastSeen: 'last_seen',
  passwordAge: 'password_age',
  riskScore: 'risk_score',
  opportunities: 'opportunities',
  mfaEnabled: 'mfa_enabled',
} as const;

export function detailOf({ detail }: Pick<Row<'people'>, 'detail'>): UserDetail {
  return JSON.parse(detail) as UserDetail;
}

/** Rounded down, so that 100% means everyone. */
export function adoptionRate(enabled: number, unknown: number, total: number): number | null {
  return total === unknown ? null : Math.floor((100 * enabled) / total);
}

export async function requirePerson(db: CompanyDb, id: string): Promise<UserDetail> {
  const row = await db
    .selectFrom('people')
    .select('detail')
    .where('id', '=', id)
    .executeTakeFirst();
  if (row) return detailOf(row);
  throw new AppError('NOT_FOUND', 'This person is no longer listed.', {
    cure: 'Their accounts may have been deleted, or linked to someone else.',
  });
}

/** The same answer as `queryUsers` gives in memory. */
export async function readPage(
  db: CompanyDb,
  query: UserQuery,
): Promise<RouteOutput<typeof listIdentityUsers>['data']> {
  const { page, limit, search, statusFilter, sortBy } = query;
  let matching = db.selectFrom('people').where('is_hidden', '=', statusFilter === 'Hidden' ? 1 : 0);
  if (statusFilter === 'Suspended') matching = matching.where('status', '=', 0);
  if (search) matching = matching.where(contains('people.search', search));
  const { total } =
    search || statusFilter
      ? await matching
          .select(({ fn }) => fn.countAll<number>().as('total'))
          .executeTakeFirstOrThrow()
      : { total: (await readMetrics(db)).totalUsers };
  const rows = await matching
    .select('detail')
    .orderBy(SORT_COLUMNS[sortBy], orderOf(query))
    .orderBy('name_key')
    .orderBy('id')
    .limit(limit)
    .offset((page - 1) * limit)
    .execute();
  return { users: rows.map(detailOf), total, totalPages: Math.ceil(total / limit) };
}

/** The riskiest first, hidden people too. */
export async function readPeople(db: CompanyDb, limit: number): Promise<UserDetail[]> {
  const rows = await db
    .selectFrom('people')
    .select('detail')
    .orderBy('risk_score', 'desc')
    .orderBy('id')
    .limit(limit)
    .execute();
  return rows.map(detailOf);
}

export async function readMetrics(db: CompanyDb): Promise<IdentityMetrics> {
  const row = await db.selectFrom('people_summaries').select('metrics').executeTakeFirstOrThrow();
  return metricsColumn.read(row.metrics);
}

export async function readMfaDays(
  db: CompanyDb,
  days: number,
  now: number,
): Promise<RouteOutput<typeof getMfaAdoption>['data']> {
  const rows = await db.selectFrom('mfa_days').selectAll().orderBy('day').execute();
  return Array.from({ length: days }, (_, index) => dayOf(now - (days - 1 - index) * DAY)).flatMap(
    (date) => {
      const row = rows.findLast(({ day }) => day <= date);
      if (!row?.total) return [];
      const { total, enabled, unknown } = row;
      const counts = { totalUsers: total, mfaUsers: enabled, unknownUsers: unknown };
      return { date, ...counts, adoptionRate: adoptionRate(enabled, unknown, total) };
    },
  );
}
