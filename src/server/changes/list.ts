import type { Change, ChangeKind } from '../../shared/contract/changes.ts';
import { readRulebook } from '../catalogue.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { opportunityId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { readSources, sourceName } from '../sources/queries.ts';
import { eventIsAfter, eventPage } from './event-pages.ts';
import type { Period } from './period.ts';
import { changedFacts, findingSnapshot } from './snapshots.ts';

export async function readChanges(
  db: CompanyDb,
  { start, end }: Period,
  { kind, limit, cursor }: { kind: ChangeKind; limit: number; cursor?: string },
): Promise<{ data: Change[]; nextCursor: string | null }> {
  const rules = await readRulebook(db);
  const off = rules.all().flatMap(({ code, isOff }) => (isOff ? [code] : []));
  const rows = await db
    .selectFrom('events')
    .selectAll()
    .where('kind', '=', kind)
    .where('at', '>=', start)
    .where('at', '<', end)
    .where(eventIsAfter(cursor))
    .$if(off.length > 0, (query) => query.where('rule_code', 'not in', off))
    .orderBy('at', 'desc')
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  const { events, nextCursor } = eventPage(rows, limit);
  if (events.length === 0) return { data: [], nextCursor };

  const assetIds = [...new Set(events.map(({ asset_id }) => asset_id))];
  const assetRows = await db
    .selectFrom('assets')
    .select(['id', 'name', 'is_gone'])
    .where('id', 'in', assetIds)
    .execute();
  const assetEvents = await db
    .selectFrom('events')
    .select(['asset_id', 'at', 'before', 'after'])
    .where('asset_id', 'in', assetIds)
    .where('at', 'in', [...new Set(events.map(({ at }) => at))])
    .where('subject', '=', 'asset')
    .execute();
  const assets = new Map(assetRows.map((asset) => [asset.id, asset]));
  const inSameScan = new Map(assetEvents.map((event) => [`${event.asset_id} ${event.at}`, event]));
  const sources = new Map((await readSources(db)).map((source) => [source.id, source]));

  const data = events.flatMap(({ id, at, source_id, asset_id, before, after, rule_code }) => {
    const [rule, source] = [rules.find(rule_code ?? ''), sources.get(source_id)];
    const asset = assets.get(asset_id);
    if (!rule || !source || !asset || after === null) return [];
    const assetEvent = inSameScan.get(`${asset_id} ${at}`);
    return {
      id,
      at: isoTime(at),
      kind,
      oppo_id: opportunityId(source_id, rule.code),
      rule_code: rule.code,
      title: rule.title,
      priority: rule.priority,
      platform: source.platform,
      account_name: sourceName(source),
      asset_id,
      asset_name: asset.name,
      isAssetGone: asset.is_gone === 1,
      before: before === null ? null : findingSnapshot.read(before),
      after: findingSnapshot.read(after),
      facts: assetEvent ? changedFacts(assetEvent) : [],
    };
  });
  return { data, nextCursor };
}
