import { z } from 'zod';
import { getAsset, listAssets } from '../../shared/contract/assets.ts';
import {
  CHANGE_KINDS,
  getAssetTimeline,
  getChangeSummary,
  listChanges,
} from '../../shared/contract/changes.ts';
import { getDashboard } from '../../shared/contract/dashboard.ts';
import { getFixPlan } from '../../shared/contract/fix-plan.ts';
import { listHalcyonAlerts } from '../../shared/contract/halcyon.ts';
import { getIdentityUser, listIdentityUsers } from '../../shared/contract/identity.ts';
import { listFindings } from '../../shared/contract/findings.ts';
import { listOpportunities } from '../../shared/contract/opportunities.ts';
import { getRemediation } from '../../shared/contract/remediation.ts';
import type { Route, RouteInput, RouteOutput } from '../../shared/contract/route.ts';
import { isOverdue } from '../../shared/domain/due.ts';
import { filterOpportunities } from '../../shared/domain/opportunity-filter.ts';
import { AppError } from '../app-error.ts';
import * as brief from './briefs.ts';

/** Reads one route as the user, in one company. A tool has no other way to anything. */
export interface Reader {
  get: <R extends Route & { method: 'GET' }>(
    route: R,
    input: RouteInput<R>,
  ) => Promise<RouteOutput<R>>;
  now: () => number;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject, Output = unknown> {
  /** What it reads, to follow the word "Reading". */
  reads: string;
  description: string;
  input: Input;
  run(input: z.output<Input>, reader: Reader): Promise<Output>;
}

function tool<Input extends z.ZodObject, Output>(given: Tool<Input, Output>): Tool<Input, Output> {
  return given;
}

const id = z.string().min(1).max(64);
const search = z.string().max(200).optional();
const limit = z.int().min(1).max(50).default(10);
const day = z.string().max(10).optional();

const ASSETS_SHOWN = 10;

/** What the Virtual CSO's model and `parapet mcp` may call. */
export const TOOLS = {
  get_posture: tool({
    reads: 'the grade',
    description:
      'The grade, score, coverage and accounts. The grade is C while anything to fix immediately is open, B for within a week, A for within a month, and else A+.',
    input: z.object({}),
    run: async (_input, { get }) => brief.posture(await get(getDashboard, {})),
  }),

  get_fix_plan: tool({
    reads: 'the fix plan',
    description: 'The actions that raise the score most, and the fewest that reach the next grade.',
    input: z.object({}),
    run: async (_input, { get }) => brief.plan(await get(getFixPlan, {})),
  }),

  list_opportunities: tool({
    reads: 'opportunities',
    description: 'Opportunities (one rule on one account), most urgent first.',
    input: z.object({
      search: search.describe('Words that must all be in the title, account or failing assets.'),
      status: z.enum(['open', 'overdue', 'notChecked', 'closed']).default('open'),
      limit,
    }),
    async run(input, { get, now }) {
      const { nonCompliant: open, notChecked, compliant } = await get(listOpportunities, {});
      const overdue = open.filter((each) => isOverdue(each, now()));
      const found = filterOpportunities(
        { open, overdue, notChecked, closed: compliant }[input.status],
        {
          sources: null,
          statuses: [],
          priorities: [],
          assetTypes: [],
          search: input.search ?? '',
        },
      );
      return {
        total: found.length,
        opportunities: found.slice(0, input.limit).map(brief.opportunity),
      };
    },
  }),

  get_opportunity: tool({
    reads: 'an opportunity',
    description: 'One opportunity: why it matters, its failing assets with evidence, and the fix.',
    input: z.object({ id }),
    async run(input, { get }) {
      const all = Object.values(await get(listOpportunities, {})).flat();
      const found = all.find(({ oppo_id }) => oppo_id === input.id);
      if (!found) throw new AppError('NOT_FOUND', 'There is no such opportunity.');
      const scope = { ruleCode: found.rule_code, integrationId: found.integration_id };
      const { data } = await get(listFindings, { ...scope, limit: ASSETS_SHOWN });
      const externalId = found.asset_external_id ?? undefined;
      return brief.fix(found, data, await get(getRemediation, { ...scope, externalId }));
    },
  }),

  list_changes: tool({
    reads: 'what changed',
    description:
      'Findings that were new, back again, fixed or no longer checkable between two UTC days (YYYY-MM-DD); by default in the last seven.',
    input: z.object({ from: day, to: day, limit }),
    async run(input, { get }) {
      const { from, to, totals, timeToFix } = await get(getChangeSummary, input);
      const latest = [];
      for (const kind of CHANGE_KINDS) {
        const { data } = await get(listChanges, { from, to, kind, limit: input.limit });
        latest.push(...data.map(brief.change));
      }
      return { from, to, totals, timeToFix, latest };
    },
  }),

  list_people: tool({
    reads: 'people',
    description: 'People, riskiest first. A risk score runs from 0 to 100, and null is unknown.',
    input: z.object({ search, limit }),
    async run(input, { get }) {
      const { users, total } = (await get(listIdentityUsers, input)).data;
      return { total, people: users.map(brief.person) };
    },
  }),

  get_person: tool({
    reads: 'a person',
    description: "One person's accounts and findings, and what their risk score is made of.",
    input: z.object({ id }),
    run: async (input, { get }) =>
      brief.personInFull(await get(getIdentityUser, { userId: input.id })),
  }),

  list_assets: tool({
    reads: 'assets',
    description: 'Assets, by name.',
    input: z.object({ search, limit }),
    async run(input, { get }) {
      const { data, total } = await get(listAssets, input);
      return { total, assets: data.map(brief.asset) };
    },
  }),

  get_asset: tool({
    reads: 'an asset',
    description: 'One asset: the facts that were read, what it fails, and its recent history.',
    input: z.object({ id }),
    async run(input, { get }) {
      const { asset, opportunities } = await get(getAsset, input);
      const { data } = await get(getAssetTimeline, { ...input, limit: ASSETS_SHOWN });
      return {
        ...brief.asset(asset),
        findings: opportunities.map(({ opportunity, ...finding }) => ({
          ...brief.opportunity(opportunity),
          ...finding,
        })),
        history: data.map(({ at, kind, title, detail }) => ({ at, kind, title, detail })),
        facts: asset.detailed_value,
      };
    },
  }),

  list_alerts: tool({
    reads: 'ransomware alerts',
    description: "Each Halcyon account's ransomware alerts of the last 90 days, latest first.",
    input: z.object({ search: search.describe('An alert id, hash, user or device.'), limit }),
    async run(input, { get }) {
      const { sources } = await get(getDashboard, {});
      const accounts = sources.filter(({ platform }) => platform === 'HALCYON');
      const alerts = [];
      for (const account of accounts) {
        const found = await get(listHalcyonAlerts, {
          id: account.id,
          search: input.search,
          pageSize: input.limit,
        });
        alerts.push(...found.alerts.map((each) => brief.alert(each, account.id)));
      }
      return { isHalcyonConnected: accounts.length > 0, alerts };
    },
  }),
};

const LONGEST_TEXT = 2000;
const LONGEST_RESULT = 30_000;

/** A result as JSON of bounded length, in which each cut says that it is one. */
export function resultText(result: unknown): string {
  for (let items = 64; items >= 1; items /= 2) {
    const json = JSON.stringify(result, (_key, value: unknown) => {
      if (typeof value === 'string' && value.length > LONGEST_TEXT) {
        return `${value.slice(0, LONGEST_TEXT).toWellFormed()}… (cut)`;
      }
      if (!Array.isArray(value) || value.length <= items) return value;
      return [...(value as unknown[]).slice(0, items), `… and ${value.length - items} more`];
    });
    if (json.length <= LONGEST_RESULT) return json;
  }
  throw new AppError('TOO_LARGE', 'This is too large to be read here.');
}
