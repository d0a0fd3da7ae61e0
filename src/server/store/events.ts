import type { ChangeKind } from '../../shared/contract/changes.ts';
import type { Row } from '../db/schema.ts';
import { newId } from '../ids.ts';
import { gapColumn } from './columns.ts';
import type { Change } from './diff-assets.ts';

type Event = Row<'events'>;

function snapshots<Item>(
  { before, after }: Partial<Change<Item>>,
  toJson: (item: Item) => string,
): Pick<Event, 'before' | 'after'> {
  const snapshot = (item: Item | undefined): string | null =>
    item === undefined ? null : toJson(item);
  return { before: snapshot(before), after: snapshot(after) };
}

/** The facts are JSON already, and parsing them again is slow for a large scan. */
function assetJson({ name, region, is_gone, facts }: Row<'assets'>): string {
  const about = JSON.stringify({ name, region, isGone: is_gone === 1 });
  return `${about.slice(0, -1)},"facts":${facts}}`;
}

export function assetEvent(id: string, change: Change<Row<'assets'>>, at: number): Event {
  return {
    id,
    source_id: change.after.source_id,
    asset_id: change.after.id,
    rule_code: null,
    subject: 'asset',
    kind: null,
    ...snapshots(change, assetJson),
    user_id: null,
    at,
  };
}

/** Null for a change that is no news, such as a first pass or other evidence for the same verdict. */
export function kindOfChange({ before, after }: Change<Row<'findings'>>): ChangeKind | null {
  if (after.state === 'fail' && before?.state !== 'fail') return before?.fixed_at ? 'back' : 'new';
  if (!before) return null;
  if (before.state === 'fail' && after.state !== 'fail') return 'fixed';
  const wasKnown = before.gap === null && (before.state === 'pass' || before.state === 'fail');
  return wasKnown && after.gap !== null ? 'unchecked' : null;
}

export function findingEvent(id: string, change: Change<Row<'findings'>>, at: number): Event {
  return {
    id,
    source_id: change.after.source_id,
    asset_id: change.after.asset_id,
    rule_code: change.after.rule_code,
    subject: 'finding',
    kind: kindOfChange(change),
    ...snapshots(change, ({ state, evidence, gap }) =>
      JSON.stringify({ state, evidence, gap: gap === null ? null : gapColumn.read(gap) }),
    ),
    user_id: null,
    at,
  };
}

/** `userId` is null when the exemption ran out by itself. */
export function exemptionEvent(
  exemption: Row<'exemptions'>,
  change: Partial<Change<Row<'exemptions'>>>,
  userId: string | null,
  at: number,
): Event {
  return {
    id: newId(),
    source_id: exemption.source_id,
    asset_id: exemption.asset_id,
    rule_code: exemption.rule_code,
    subject: 'exemption',
    kind: null,
    ...snapshots(change, ({ reason, expires_at }) =>
      JSON.stringify({ reason, expiresAt: expires_at }),
    ),
    user_id: userId,
    at,
  };
}
