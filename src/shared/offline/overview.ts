import { z } from 'zod';
import { getChangeSummary } from '../contract/changes.ts';
import { getDashboard } from '../contract/dashboard.ts';
import { id, priority } from '../contract/fields.ts';
import { getFixPlan } from '../contract/fix-plan.ts';
import { getIntegrationStatus } from '../contract/integrations.ts';
import { getDailyReport, listOpportunities, opportunity } from '../contract/opportunities.ts';
import { getRemediation } from '../contract/remediation.ts';
import type { RouteOutput } from '../contract/route.ts';
import { isInArea, type Area } from '../domain/area.ts';
import { PLATFORM_CODES, type PlatformCode } from '../domain/platform.ts';
import { PRIORITY_NAMES } from '../domain/priority.ts';
import { DAY, dayOf } from '../domain/time.ts';
import { agedGrade, agedOpportunity } from './ages.ts';
import { definePart, notKept } from './part.ts';

const document = z.object({
  dashboard: getDashboard.output,
  /** Ranked. */
  opportunities: z.array(opportunity),
  /** By rule. */
  remediations: z.record(z.string(), getRemediation.output.omit({ fixes: true })),
  firstDay: z.iso.date(),
  /** The rules that each account failed, on each day from `firstDay` on. */
  history: z.record(
    id,
    z.array(z.object({ date: z.iso.date(), open: z.record(z.string(), priority) })),
  ),
  // A copy that an earlier version made has neither.
  fixPlan: getFixPlan.output.optional(),
  lastWeek: getChangeSummary.output.optional(),
});

export type Overview = z.infer<typeof document>;

export const overviewPart = definePart({
  name: 'overview',
  summary: "For offline review: the company's dashboard, accounts, opportunities and fix steps",
  document,
  answers: (answer) => [
    answer(getDashboard, (_input, { dashboard }, { now }) => ({
      ...dashboard,
      grade: agedGrade(dashboard.grade, dashboard.checkedAt, now),
      fixNext: dashboard.fixNext.map((each) => agedOpportunity(each, now)),
    })),

    answer(getFixPlan, (_input, { fixPlan }) => {
      if (!fixPlan) throw notKept('The fix plan is not kept on this computer yet.');
      return fixPlan;
    }),

    answer(getChangeSummary, ({ from, to }, { lastWeek }) => {
      if (!lastWeek || from || to) throw notKept('These changes are not kept on this computer.');
      return lastWeek;
    }),

    answer(getIntegrationStatus, ({ platforms }, { dashboard }) =>
      Object.fromEntries(
        (platforms?.length ? platforms : PLATFORM_CODES).map((platform) => {
          const accounts = dashboard.sources.filter((account) => account.platform === platform);
          const hasError = accounts.some((account) => account.hasError);
          return [platform, { connected: accounts.length > 0, hasError, accounts }];
        }),
      ),
    ),

    answer(listOpportunities, ({ platforms }, { opportunities }, { now }) => {
      const byLabel = Object.groupBy(
        opportunities
          .filter(({ platform }) => isAmong(platforms, platform))
          .map((each) => agedOpportunity(each, now)),
        ({ label }) => label,
      );
      return {
        nonCompliant: byLabel.Open ?? [],
        compliant: byLabel.Closed ?? [],
        notChecked: byLabel['Not checked'] ?? [],
      };
    }),

    answer(getDailyReport, (input, overview, { now }) => ({
      data: dailyReport({ ...input, startTime: input.startTime ?? dayOf(now - 6 * DAY) }, overview),
    })),
  ],
});

/** An empty filter lets everything through. */
function isAmong<Item>(filter: readonly Item[] | undefined, item: Item): boolean {
  return !filter?.length || filter.includes(item);
}

interface ReportFilter {
  startTime: string;
  platforms?: PlatformCode[];
  integrationIds?: string[];
  area?: Area;
}

/** A day after the copy was made has no row, because nothing is known of it. */
function dailyReport(
  { startTime, platforms, integrationIds, area }: ReportFilter,
  { dashboard, history, firstDay }: Overview,
): RouteOutput<typeof getDailyReport>['data'] {
  if (startTime < firstDay) throw notKept(`History is kept on this computer from ${firstDay}.`);
  const sources = dashboard.sources.filter(
    (source) => isAmong(platforms, source.platform) && isAmong(integrationIds, source.id),
  );
  return [...Map.groupBy(sources, ({ platform }) => platform)].flatMap(([platform, own]) => {
    const days = own
      .flatMap((source) => history[source.id] ?? [])
      .filter(({ date }) => date >= startTime)
      .toSorted((a, b) => a.date.localeCompare(b.date));
    return [...Map.groupBy(days, ({ date }) => date)].map(([date, ofDay]) => {
      const counts = { FIX_IMMEDIATELY: 0, FIX_WITHIN_A_WEEK: 0, FIX_WITHIN_A_MONTH: 0 };
      for (const [rule, level] of ofDay.flatMap(({ open }) => Object.entries(open))) {
        if (!area || isInArea(area, platform, rule)) counts[PRIORITY_NAMES[level]]++;
      }
      return { platform, date, detailed_value: counts };
    });
  });
}
