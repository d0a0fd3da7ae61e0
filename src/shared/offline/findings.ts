import { z } from 'zod';
import { getAsset } from '../contract/assets.ts';
import { count, id } from '../contract/fields.ts';
import {
  byTab,
  type Finding,
  FINDING_TABS,
  type FindingTab,
  listFindings,
} from '../contract/findings.ts';
import { getRemediation } from '../contract/remediation.ts';
import { withOpportunities } from '../domain/asset-opportunities.ts';
import { searchKey } from '../domain/search-key.ts';
import { Refusal } from '../refusal.ts';
import { agedOpportunity } from './ages.ts';
import { assetsPart } from './assets.ts';
import { afterCursor, cursorAfter } from './name-paging.ts';
import { overviewPart } from './overview.ts';
import { definePart, notKept } from './part.ts';

export const FIXES_LISTED = 100;

/** The first findings of one tab of one opportunity, in the server's order. */
const list = z.object({
  integrationId: id,
  ruleCode: z.string(),
  tab: z.enum(FINDING_TABS),
  total: count,
  items: listFindings.output.shape.data.valueType,
});

const issue = getAsset.output.shape.opportunities.element
  .omit({ opportunity: true })
  .extend({ rule: z.string() });

const document = z.object({
  lists: z.array(list),
  /** Each asset in those lists, by id, with all of its issues. */
  assets: z.record(id, z.object({ asset: getAsset.output.shape.asset, issues: z.array(issue) })),
  /** By the id of a failing finding. */
  snippets: z.record(id, getRemediation.output.shape.fixes.element.shape.snippets),
});

export type Findings = z.infer<typeof document>;

type List = Pick<z.infer<typeof list>, 'total' | 'items'>;

export const findingsPart = definePart({
  name: 'findings',
  summary: "For offline review: the company's findings, with their assets and commands",
  document,
  answers: (answer) => [
    answer(listFindings, (input, findings) => {
      const { tab: only, search, cursor, limit } = input;
      if (cursor && !only) {
        throw new Refusal('INVALID_INPUT', 'A cursor needs the tab that it came from.', {
          field: 'tab',
        });
      }
      const all = listsOf(findings, input.integrationId, input.ruleCode);
      const lists = search ? byTab((tab) => matching(all[tab], search, findings)) : all;
      const pages = byTab((tab) =>
        only && only !== tab ? { items: [], nextCursor: null } : pageOf(lists[tab], limit, cursor),
      );
      return {
        data: byTab((tab) => pages[tab].items),
        totals: byTab((tab) => lists[tab].total),
        nextCursors: byTab((tab) => pages[tab].nextCursor),
      };
    }),

    answer(getAsset, async (input, { assets, lists }, { read, now }) => {
      let kept = Object.hasOwn(assets, input.id) ? assets[input.id] : undefined;
      // Only when every list is whole does being in none of them mean that nothing is wrong.
      if (!kept && !lists.some(isCut)) {
        const listed = (await read(assetsPart)).assets.find((each) => each.id === input.id);
        kept = listed && { asset: listed, issues: [] };
      }
      if (!kept) throw notKept('This asset is not kept on this computer.');
      const { asset, issues } = kept;
      const { dashboard, opportunities } = await read(overviewPart);
      // Renaming an account does not fetch its findings again.
      const account = dashboard.sources.find((source) => source.id === asset.integration_id);
      const ranked = opportunities.map((each) => agedOpportunity(each, now));
      return {
        asset: { ...asset, account_name: account?.name ?? asset.account_name },
        opportunities: withOpportunities(issues, asset.integration_id, ranked),
      };
    }),

    answer(getRemediation, async ({ ruleCode, integrationId, externalId }, findings, { read }) => {
      const { remediations } = await read(overviewPart);
      const about = Object.hasOwn(remediations, ruleCode) ? remediations[ruleCode] : undefined;
      if (!about) throw notKept("This rule's fix steps are not kept on this computer.");
      if (integrationId === undefined) return { ...about, fixes: [] };
      const { failing, isShort } = toFix(listsOf(findings, integrationId, ruleCode), externalId);
      const note = "Some assets' commands are missing: they are not kept on this computer.";
      return {
        ...about,
        guide: isShort ? `${note} ${about.guide}` : about.guide,
        fixes: failing.map((finding) => ({
          externalId: finding.asset_external_id,
          name: finding.name,
          region: finding.region,
          evidence: finding.evidence,
          snippets: findings.snippets[finding.id] ?? [],
        })),
      };
    }),
  ],
});

function listsOf({ lists }: Findings, sourceId: string, rule: string): Record<FindingTab, List> {
  const own = lists.filter((each) => each.integrationId === sourceId && each.ruleCode === rule);
  // An opportunity has all four lists, even empty ones. This one is newer than the findings.
  if (own.length === 0) throw notKept('These findings are not kept on this computer.');
  return byTab((tab) => own.find((each) => each.tab === tab) ?? { total: 0, items: [] });
}

function isCut({ items, total }: List): boolean {
  return items.length < total;
}

function keptOf({ items, total }: List): string {
  const [kept, all] = [items.length, total].map((amount) => amount.toLocaleString('en-US'));
  return `only the first ${kept} of ${all} assets are kept on this computer.`;
}

function matching(whole: List, search: string, { assets }: Findings): List {
  if (isCut(whole)) throw notKept(`This cannot be searched offline: in one tab, ${keptOf(whole)}`);
  const key = searchKey(search);
  const items = whole.items.filter(({ name, asset_id }) =>
    [name, assets[asset_id]?.asset.resource_id ?? ''].some((text) => searchKey(text).includes(key)),
  );
  return { items, total: items.length };
}

function pageOf(
  whole: List,
  limit: number,
  cursor: string | undefined,
): { items: Finding[]; nextCursor: string | null } {
  const rest = cursor ? afterCursor(whole.items, cursor) : whole.items;
  if (rest.length === 0 && isCut(whole)) throw notKept(`In this tab, ${keptOf(whole)}`);
  const items = rest.slice(0, limit);
  const last = rest.length > limit || isCut(whole) ? items.at(-1) : undefined;
  return { items, nextCursor: last ? cursorAfter(last) : null };
}

function toFix(
  { nonCompliant, exemptions }: Record<FindingTab, List>,
  externalId: string | undefined,
): { failing: Finding[]; isShort: boolean } {
  if (externalId === undefined) {
    const failing = nonCompliant.items.slice(0, FIXES_LISTED);
    return { failing, isShort: failing.length < Math.min(nonCompliant.total, FIXES_LISTED) };
  }
  const failing = [...nonCompliant.items, ...exemptions.items].filter(
    (finding) => finding.asset_external_id === externalId,
  );
  return { failing, isShort: failing.length === 0 && [nonCompliant, exemptions].some(isCut) };
}
