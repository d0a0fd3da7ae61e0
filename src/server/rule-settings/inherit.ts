import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';

/**
 * Copies its providers' settings into a client, so that reading its rules never leaves the company.
 * Call it whenever those settings or its providers change. Between two providers, the earlier wins.
 * A summary that this outdates is dropped: the portfolio works a missing one out as it reads.
 */
export async function inheritRuleSettings(
  { server }: Transaction,
  clientId: string,
): Promise<void> {
  const providers = await server
    .selectFrom('provider_links as link')
    .innerJoin('companies', 'companies.id', 'link.provider_id')
    .select(['companies.id', 'companies.name'])
    .where('link.client_id', '=', clientId)
    .where('link.status', '=', 'accepted')
    .where('companies.provider_application', '=', 'approved')
    .orderBy('link.sent_at', 'desc')
    .execute();
  const inherited = new Map<string, Row<'rule_settings'>>();
  for (const { id, name } of providers) {
    const settings = await scopeTo(server, id)
      .selectFrom('rule_settings')
      .selectAll()
      .where('scope', '=', 'clients')
      .execute();
    for (const row of settings) {
      inherited.set(row.rule_code, { ...row, scope: 'provider', set_by: name });
    }
  }

  const db = scopeTo(server, clientId);
  const { numDeletedRows } = await db
    .deleteFrom('rule_settings')
    .where('scope', '=', 'provider')
    .executeTakeFirst();
  if (inherited.size > 0) {
    await db
      .insertInto('rule_settings')
      .values([...inherited.values()])
      .execute();
  }
  if (inherited.size > 0 || numDeletedRows > 0n) await db.deleteFrom('summaries').execute();
}
