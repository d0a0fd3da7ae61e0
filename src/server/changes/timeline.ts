import type { TimelineEntry } from '../../shared/contract/changes.ts';
import { readRulebook } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { eventIsAfter, eventPage } from './event-pages.ts';
import { assetSnapshot, changedFacts, exemptionSnapshot, findingSnapshot } from './snapshots.ts';

type Event = Row<'events'>;
type Story = Pick<TimelineEntry, 'kind' | 'detail'>;

const STORIES: Record<Event['subject'], (event: Event) => Story> = {
  asset({ before, after }) {
    if (after === null || assetSnapshot.read(after).isGone) {
      return { kind: 'deleted', detail: 'A complete listing no longer had it.' };
    }
    const isNew = before === null || assetSnapshot.read(before).isGone;
    return { kind: isNew ? 'seen' : 'changed', detail: '' };
  },
  finding({ kind, after }) {
    const { state, evidence, gap } = findingSnapshot.read(after ?? '');
    if (gap) return { kind: 'unchecked', detail: gap.message };
    const detail = state === 'gone' ? 'The rule no longer applies.' : evidence;
    return { kind: kind ?? 'checked', detail };
  },
  exemption({ after, user_id }) {
    if (after !== null) return { kind: 'exempted', detail: exemptionSnapshot.read(after).reason };
    return { kind: 'restored', detail: user_id === null ? 'The exemption expired.' : '' };
  },
};

export async function readTimeline(
  db: CompanyDb,
  assetId: string,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<{ data: TimelineEntry[]; nextCursor: string | null }> {
  const rules = await readRulebook(db);
  const rows = await db
    .selectFrom('events')
    .selectAll()
    .where('asset_id', '=', assetId)
    // A first verdict that is no failure is not news.
    .where((eb) =>
      eb.or([eb('subject', '<>', 'finding'), eb('before', 'is not', null), eb('kind', '=', 'new')]),
    )
    .where(eventIsAfter(cursor))
    .orderBy('at', 'desc')
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  const { events, nextCursor } = eventPage(rows, limit);
  const data = events
    // What happened to the asset came before what it did to the findings.
    .toSorted(
      (a, b) => b.at - a.at || Number(a.subject === 'asset') - Number(b.subject === 'asset'),
    )
    .map((event) => ({
      id: event.id,
      at: isoTime(event.at),
      ...STORIES[event.subject](event),
      title: event.rule_code && (rules.find(event.rule_code)?.title ?? event.rule_code),
      facts: event.subject === 'asset' ? changedFacts(event) : [],
    }));
  return { data, nextCursor };
}
