import type { ALERT_TYPES } from '../../shared/contract/notifications.ts';
import { dayOf } from '../../shared/domain/time.ts';
import { mutedTypesColumn } from '../auth/accounts.ts';
import { readRulebook, type Rulebook } from '../catalogue.ts';
import { adminIdsOf } from '../companies/access.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import { opportunityId } from '../ids.ts';
import { accountInWords } from '../sources/queries.ts';
import type { Change } from '../store/diff-assets.ts';
import { queueUrgentFindings } from '../webhooks/events.ts';
import { queueEvent } from '../webhooks/queue.ts';
import { findNotifications, notify, withdraw, type News } from './notify.ts';

type Source = Row<'sources'>;
type Alert = Omit<News, 'companyId'> & { type: (typeof ALERT_TYPES)[number] };

const TITLES_NAMED = 3;

/** One notification for the whole scan, however many findings it opened. */
export async function alertToNewFindings(
  db: CompanyDb,
  tx: CompanyTransaction,
  source: Source,
  changes: readonly Change<Row<'findings'>>[],
): Promise<void> {
  const failed = changes
    .filter(({ before, after }) => after.state === 'fail' && before?.state !== 'fail')
    .map(({ after }) => after);
  if (failed.length === 0) return;
  const rules = await readRulebook(db);
  const opened = failed.filter(({ rule_code }) => rules.active(rule_code)?.priority === 1);
  if (opened.length === 0) return;
  const exemptions = await db
    .selectFrom('exemptions')
    .select('id')
    .where('source_id', '=', source.id)
    .execute();
  const exempted = new Set(exemptions.map(({ id }) => id));
  const fresh = opened.filter(({ id }) => !exempted.has(id));
  if (fresh.length === 0) return;
  const count = fresh.length === 1 ? '1 new finding' : `${fresh.length} new findings`;
  const summary = `${count} to fix immediately in ${accountInWords(source)}.`;
  await queueUrgentFindings(db, tx, source, { summary, findings: fresh, rules });
  await alert(tx, {
    type: 'NEW_FIX_IMMEDIATELY_FINDING',
    message: summary,
    ...about(fresh, source.platform, rules),
  });
}

export async function alertToBrokenConnection(
  tx: CompanyTransaction,
  source: Source,
  { message, cure }: { message: string; cure: string },
): Promise<void> {
  const summary = `${accountInWords(source)} can no longer be scanned.`;
  await queueEvent(tx, 'connection.broken', source, () => ({ summary, message, cure }));
  await alert(tx, {
    type: 'CONNECTION_BROKEN',
    message: summary,
    detail: `${message} ${cure}`,
    data: { integration_id: source.id },
  });
}

export async function alertToExpiringExemptions(
  db: CompanyDb,
  tx: CompanyTransaction,
): Promise<void> {
  const due = await db
    .selectFrom('exemptions')
    .innerJoin('findings', 'findings.id', 'exemptions.id')
    .innerJoin('sources', 'sources.id', 'exemptions.source_id')
    .select(['exemptions.source_id', 'exemptions.rule_code', 'expires_at', 'platform'])
    .where('warn_at', '<=', tx.now)
    // The end of one whose asset was fixed changes nothing.
    .where('findings.state', '=', 'fail')
    .execute();
  await db
    .updateTable('exemptions')
    .set({ warn_at: null })
    .where('warn_at', '<=', tx.now)
    .execute();
  const rules = await readRulebook(db);
  const counting = due.filter(({ rule_code }) => rules.active(rule_code));
  for (const expiring of Map.groupBy(counting, ({ source_id }) => source_id).values()) {
    const first = dayOf(
      expiring.reduce((soonest, each) => Math.min(soonest, each.expires_at ?? soonest), Infinity),
    );
    const message =
      expiring.length === 1
        ? `An exemption expires on ${first}.`
        : `${expiring.length} exemptions expire soon, the first on ${first}.`;
    await alert(tx, {
      type: 'EXEMPTION_EXPIRING',
      message,
      ...about(expiring, expiring[0]?.platform, rules),
    });
  }
}

/** Disconnecting deletes an account's data, and its notifications hold some. */
export async function forgetAlertsOf(tx: CompanyTransaction, sourceId: string): Promise<void> {
  const all = await findNotifications(tx, { company_id: tx.companyId });
  await withdraw(
    tx,
    all.filter(({ data }) => data.integration_id === sourceId),
  );
}

/** The findings are all of one source. */
function about(
  findings: readonly { source_id: string; rule_code: string }[],
  platform: Source['platform'] | undefined,
  rulebook: Rulebook,
): Pick<News, 'detail' | 'data'> {
  const rules = [...new Set(findings.map(({ rule_code }) => rule_code))];
  const titles = rules.slice(0, TITLES_NAMED).map((code) => rulebook.find(code)?.title ?? code);
  const more = rules.length > titles.length ? `; and ${rules.length - titles.length} more` : '';
  const [first] = findings;
  return {
    detail: `${titles.join('; ')}${more}.`,
    data: {
      integration_id: first?.source_id,
      platform,
      oppo_id:
        first && rules.length === 1 ? opportunityId(first.source_id, first.rule_code) : undefined,
    },
  };
}

/** Tells the company's admins and its providers' analysts, less those who muted it. */
export async function alert(tx: CompanyTransaction, news: Alert): Promise<void> {
  const { server, companyId } = tx;
  const ids = [
    ...(await adminIdsOf(server, companyId)),
    ...(await analystIdsOf(server, companyId)),
  ];
  if (ids.length === 0) return;
  const users = await server
    .selectFrom('users')
    .select(['id', 'muted_types'])
    .where('id', 'in', ids)
    .execute();
  const listening = users.filter(
    ({ muted_types }) => !mutedTypesColumn.read(muted_types).includes(news.type),
  );
  const { is_sample } = await server
    .selectFrom('companies')
    .select('is_sample')
    .where('id', '=', companyId)
    .executeTakeFirstOrThrow();
  await notify(
    tx,
    listening.map(({ id }) => id),
    { ...news, companyId, skipsMail: is_sample === 1 },
  );
}

/** A client with no analyst assigned is every analyst's. */
async function analystIdsOf(db: ServerDb, clientId: string): Promise<string[]> {
  const staff = await db
    .selectFrom('provider_links as link')
    .innerJoin('companies as provider', 'provider.id', 'link.provider_id')
    .innerJoin('memberships', 'memberships.company_id', 'link.provider_id')
    .leftJoin('client_analysts as assigned', (join) =>
      join
        .onRef('assigned.link_id', '=', 'link.id')
        .onRef('assigned.user_id', '=', 'memberships.user_id'),
    )
    .leftJoin('client_mutes as muted', (join) =>
      join
        .onRef('muted.link_id', '=', 'link.id')
        .onRef('muted.user_id', '=', 'memberships.user_id'),
    )
    .select([
      'link.id',
      'memberships.user_id',
      'assigned.user_id as assigned',
      'muted.user_id as muted',
    ])
    .where('link.client_id', '=', clientId)
    .where('link.status', '=', 'accepted')
    .where('provider.provider_application', '=', 'approved')
    .where('memberships.role', '=', 'ADMIN')
    .execute();
  const hasAnalyst = new Set(staff.filter(({ assigned }) => assigned !== null).map(({ id }) => id));
  return staff
    .filter(
      ({ id, assigned, muted }) => muted === null && (assigned !== null || !hasAnalyst.has(id)),
    )
    .map(({ user_id }) => user_id);
}
