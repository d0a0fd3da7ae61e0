import {
  acceptFindings,
  restoreFindings,
  type FindingTab,
} from '../../shared/contract/findings.ts';
import { AppError } from '../app-error.ts';
import { readRulebook } from '../catalogue.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { findingId } from '../ids.ts';
import { requireSource } from '../sources/queries.ts';
import { exempt, restore } from './exemptions.ts';
import { findingsOf, IN_TAB } from './tabs.ts';

const accept = handle(acceptFindings, async (input, { tenant, user, services, audit }) => {
  requireOneOf('ignoredAssets', input.ignoredAssets, input.filter);
  const now = services.now();
  const expiresAt = input.expiresAt === undefined ? null : Date.parse(input.expiresAt);
  if (expiresAt !== null && expiresAt <= now) {
    throw new AppError('INVALID_INPUT', 'The expiry date must be in the future.', {
      field: 'expiresAt',
    });
  }
  return tenant.write(async (db, tx) => {
    const reasons = new Map<string, string>();
    if (input.filter) {
      const { reason } = input.filter;
      for (const id of await idsInTab(db, input.filter, 'nonCompliant')) reasons.set(id, reason);
    }
    const sources = await db.selectFrom('sources').select('id').execute();
    for (const asset of input.ignoredAssets ?? []) {
      const named = asset.integrationId ?? input.integrationId;
      const sourceIds = named === undefined ? sources.map(({ id }) => id) : [named];
      for (const id of await findingIds(db, sourceIds, asset)) reasons.set(id, asset.reason);
    }
    await exempt(db, reasons, {
      user_id: user.id,
      first_name: user.first_name,
      last_name: user.last_name,
      created_at: now,
      expires_at: expiresAt,
    });
    const ids = [...reasons.keys()];
    const why = [...new Set(reasons.values())].join('; ');
    if (ids.length > 0)
      await audit(tx, 'finding.accepted', `Accepted ${await inWords(db, ids)}. Reason: ${why}`);
    return { ids };
  });
});

const restoreRoute = handle(
  restoreFindings,
  async ({ ids, filter }, { tenant, user, services, audit }) => {
    requireOneOf('ids', ids, filter);
    return tenant.write(async (db, tx) => {
      const chosen = filter ? await idsInTab(db, filter, 'exemptions') : (ids ?? []);
      const ended = await restore(db, chosen, user.id, services.now());
      if (ended.length > 0)
        await audit(tx, 'finding.restored', `Restored ${await inWords(db, ended)}.`);
      return { ids: ended };
    });
  },
);

export const exemptionHandlers = [accept, restoreRoute];

function requireOneOf(
  field: string,
  list: unknown[] | undefined,
  filter: object | undefined,
): void {
  if (Boolean(list?.length) === Boolean(filter)) {
    throw new AppError('INVALID_INPUT', `Give either ${field} or a filter.`, { field });
  }
}

async function idsInTab(
  db: CompanyDb,
  filter: { integrationId: string; ruleCode: string; search?: string },
  tab: FindingTab,
): Promise<string[]> {
  const source = await requireSource(db, filter.integrationId);
  const rule = (await readRulebook(db)).require(filter.ruleCode);
  const rows = await findingsOf(db, source.id, rule.code, filter.search)
    .select('findings.id')
    .where(IN_TAB[tab])
    .execute();
  return rows.map(({ id }) => id);
}

async function findingIds(
  db: CompanyDb,
  sourceIds: readonly string[],
  { ruleCode, externalId }: { ruleCode: string; externalId: string },
): Promise<string[]> {
  const candidates = sourceIds.map((sourceId) => findingId(sourceId, ruleCode, externalId));
  const rows =
    candidates.length === 0
      ? []
      : await db.selectFrom('findings').select('id').where('id', 'in', candidates).execute();
  if (rows.length === 0) {
    throw new AppError('NOT_FOUND', `${ruleCode} has no finding for ${externalId}.`);
  }
  return rows.map(({ id }) => id);
}

/** Names the first few; the findings' own events record every one. */
async function inWords(db: CompanyDb, ids: readonly string[]): Promise<string> {
  const rows = await db
    .selectFrom('findings')
    .innerJoin('assets', 'assets.id', 'findings.asset_id')
    .select(['assets.name', 'findings.rule_code'])
    .where('findings.id', 'in', ids.slice(0, 5))
    .orderBy('assets.name_search')
    .execute();
  const named = rows.map(({ name, rule_code }) => `${name} (${rule_code})`).join(', ');
  return ids.length > rows.length ? `${named} and ${ids.length - rows.length} more` : named;
}
