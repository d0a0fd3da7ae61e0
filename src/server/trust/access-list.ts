import type { RouteOutput } from '../../shared/contract/route.ts';
import { getTrustAccess } from '../../shared/contract/trust.ts';
import { fullName, userById } from '../auth/accounts.ts';
import { isEmailProven } from '../auth/proven-email.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { readersOf } from './readers.ts';
import { LINK_LIFETIME } from './shares.ts';

type Access = RouteOutput<typeof getTrustAccess>;

const VIEWS_SHOWN = 200;

async function partyOf(
  db: ServerDb,
  row: Pick<Row<'trust_shares'>, 'email' | 'user_id' | 'reader_company_id'>,
): Promise<Pick<Access['shares'][number], 'email' | 'name' | 'companyName'>> {
  const company = await db
    .selectFrom('companies')
    .select('name')
    .where('id', '=', row.reader_company_id ?? '')
    .executeTakeFirst();
  const name = row.user_id === null ? null : fullName(await userById(db, row.user_id));
  return { email: row.email, name, companyName: company?.name ?? null };
}

export const accessHandler = handle(getTrustAccess, (_input, { services, company }) =>
  services.database.read(async (server) => {
    const db = scopeTo(server, company.id);
    const readers = await readersOf(server, company.id, services);
    const access: Access = { shares: [], requests: [], views: [] };

    for (const row of await db.selectFrom('trust_shares').selectAll().orderBy('email').execute()) {
      const isActive = readers.some(
        ({ userId, companyId }) => userId === row.user_id && companyId === row.reader_company_id,
      );
      const isWaiting = row.token_hash !== null && services.now() - row.granted_at < LINK_LIFETIME;
      const status = isActive ? 'active' : isWaiting ? 'waiting' : 'ended';
      const grantedAt = isoTime(row.granted_at);
      access.shares.push({ ...(await partyOf(server, row)), status, grantedAt });
    }

    const requests = db.selectFrom('trust_requests').selectAll().where('rejected_at', 'is', null);
    for (const row of await requests.orderBy('requested_at').execute()) {
      access.requests.push({
        ...(await partyOf(server, row)),
        requestedAt: isoTime(row.requested_at),
        isEmailProven: await isEmailProven(server, await userById(server, row.user_id), services),
      });
    }

    const views = db.selectFrom('trust_views').selectAll().orderBy('at', 'desc').orderBy('id');
    for (const { email, name, company_name, what, at } of await views
      .limit(VIEWS_SHOWN)
      .execute()) {
      access.views.push({ email, name, companyName: company_name, what, at: isoTime(at) });
    }
    return access;
  }),
);
