import type { Gap } from '../../shared/domain/verdict.ts';
import { AssetNode, Collector, earliest, factsOf } from './collector.ts';
import { sortedSet } from './order.ts';
import { type AssetRef, gapOf, Unread } from './read.ts';
import type { Facts, HiddenAssets, ScannedFinding } from './result.ts';
import type { Rule } from './rule.ts';
import { inWords } from './wording.ts';

/** Reads what a rule needs of one asset, and gives its finding, if the rule applies. */
export async function judgeAsset<Client>(
  collector: Collector<Client>,
  rule: Rule<Facts>,
  node: AssetNode,
  scan: { account: string; now: number },
): Promise<ScannedFinding | null> {
  const subject = { rule: rule.code, externalId: node.ref.externalId };
  const unknownFinding = (gap: Gap): ScannedFinding => ({
    ...subject,
    verdict: 'unknown',
    evidence: gap.message,
    gap,
  });

  const listing = collector.listingOf(node.ref.kind);
  const listed = listing && (await collector.fact(node, listing.name));
  if (listed instanceof Unread) return unknownFinding(listed.gap);

  const names = [...rule.needs, ...(rule.optional ?? [])];
  const outcomes = await Promise.all(names.map((name) => collector.fact(node, name)));
  const unread = outcomes.slice(0, rule.needs.length).find((outcome) => outcome instanceof Unread);
  if (unread) return unknownFinding(unread.gap);

  try {
    const judgement = rule.judge(factsOf(names, outcomes), { ...scan, asset: node.ref });
    if (!judgement) return null;
    if (judgement.verdict === 'unknown') return unknownFinding(judgement.gap);
    const observedAt = earliest(outcomes);
    return { ...subject, ...judgement, ...(observedAt === undefined ? {} : { observedAt }) };
  } catch (error) {
    const permissions = sortedSet(names.map((name) => collector.readNamed(name).permission));
    return unknownFinding(gapOf(error, permissions.join(', ')));
  }
}

/** One finding on the account, for a rule whose assets could not all be listed. */
export function hiddenFinding(
  rule: string,
  account: AssetRef,
  hidden: readonly HiddenAssets[],
): ScannedFinding | null {
  const [first] = hidden;
  if (!first) return null;
  const regions = sortedSet(hidden.flatMap(({ region }) => region ?? []));
  const where = regions.length > 0 ? ` in ${inWords(regions)}` : '';
  const causes = sortedSet(hidden.map(({ gap }) => gap.message)).join(' ');
  return {
    rule,
    externalId: account.externalId,
    verdict: 'unknown',
    evidence: `The assets to check could not be listed${where}. ${causes}`,
    gap: first.gap,
  };
}
