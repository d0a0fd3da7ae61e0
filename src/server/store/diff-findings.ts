import type { ScannedFinding } from '../../scanner/engine/result.ts';
import type { Gap } from '../../shared/domain/verdict.ts';
import type { Row } from '../db/schema.ts';
import { assetId, findingId } from '../ids.ts';
import { gapColumn } from './columns.ts';
import type { Change, Sighting } from './diff-assets.ts';
import { storable, type Scan } from './scan.ts';

type Finding = Row<'findings'>;

export function diffFindings(
  stored: readonly Finding[],
  sightings: ReadonlyMap<string, Sighting>,
  scan: Scan,
): Change<Finding>[] {
  const changes: Change<Finding>[] = [];
  const unjudged = new Map(stored.map((finding) => [finding.id, finding]));
  const assetIds = new Map<string, string>();

  for (const [id, scanned] of worstById(scan)) {
    const asset = assetIds.get(scanned.externalId) ?? assetId(scan.sourceId, scanned.externalId);
    assetIds.set(scanned.externalId, asset);
    const before = unjudged.get(id);
    unjudged.delete(id);
    if (sightings.get(asset)?.is !== 'seen') continue;
    const observedAt = observedAtOf(scanned, scan);
    if (before && before.observed_at > observedAt) continue;
    const last = before ?? blank(id, asset, scanned.rule, scan);
    const after =
      scanned.verdict === 'unknown'
        ? unknown(last, scanned.gap, scan)
        : { ...entering(last, scanned.verdict, scan), observed_at: observedAt };
    if (scanned.verdict !== 'unknown') {
      after.evidence = storable(scanned.evidence);
      after.exposure = scanned.exposure;
    }
    if (scan.isImport) after.observed_at = observedAt;
    // A recheck marks even what it found unchanged, so that older facts never undo it.
    if (scan.recheck || scan.isImport || !sameFinding(before, after))
      changes.push({ before, after });
  }

  const judgedRules = new Set(scan.result.rules);
  const blocked = new Map(scan.result.blocked?.map(({ rule, gap }) => [rule, gap]));
  for (const before of unjudged.values()) {
    const sighting = sightings.get(before.asset_id);
    if (!sighting || before.state === 'gone' || before.observed_at > scan.startedAt) continue;
    // A deleted asset takes every rule's findings with it; otherwise only judged rules can tell.
    if (sighting.is !== 'gone' && !judgedRules.has(before.rule_code)) continue;
    const blockedBy = sighting.is === 'seen' ? blocked.get(before.rule_code) : undefined;
    const gap = sighting.is === 'hidden' ? sighting.gap : blockedBy;
    const after = gap
      ? unknown(before, gap, scan)
      : { ...entering(before, 'gone', scan), observed_at: scan.startedAt };
    if (!sameFinding(before, after)) changes.push({ before, after });
  }
  return changes;
}

export function sameFinding(before: Finding | undefined, after: Finding): boolean {
  const fields = ['state', 'evidence', 'exposure', 'gap'] as const;
  return fields.every((field) => before?.[field] === after[field]);
}

/** Should a provider list one asset twice, the order of the two must not decide. */
function worstById({ sourceId, result }: Scan): Map<string, ScannedFinding> {
  const severity = { pass: 0, unknown: 1, fail: 2 };
  const worst = new Map<string, ScannedFinding>();
  for (const finding of result.findings) {
    const id = findingId(sourceId, finding.rule, finding.externalId);
    const rival = worst.get(id);
    if (!rival || severity[finding.verdict] > severity[rival.verdict]) worst.set(id, finding);
  }
  return worst;
}

function observedAtOf(scanned: ScannedFinding, scan: Scan): number {
  return Math.min(scanned.observedAt ?? scan.startedAt, scan.startedAt);
}

function blank(id: string, asset: string, rule: string, scan: Scan): Finding {
  return {
    id,
    source_id: scan.sourceId,
    rule_code: rule,
    asset_id: asset,
    asset_name_search: '',
    state: 'none',
    evidence: '',
    exposure: 'none',
    gap: null,
    gap_cause: null,
    state_since: scan.endedAt,
    fixed_at: null,
    observed_at: 0,
  };
}

function entering(last: Finding, state: Finding['state'], scan: Scan): Finding {
  const known = { ...last, gap: null, gap_cause: null };
  if (state === last.state) return known;
  // Kept until it fails again, which is how a finding is known to be back.
  const fixedAt = state === 'fail' ? null : last.state === 'fail' ? scan.endedAt : last.fixed_at;
  return { ...known, state, state_since: scan.endedAt, fixed_at: fixedAt };
}

/** The last known state stays, so what was failing goes on counting as failing. */
function unknown(last: Finding, gap: Gap, scan: Scan): Finding {
  const kept = last.state === 'gone' ? { ...entering(last, 'none', scan), evidence: '' } : last;
  return { ...kept, gap: gapColumn.write(gap), gap_cause: gap.cause };
}
