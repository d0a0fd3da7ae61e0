import {
  getDailyReport,
  listOpportunities,
  listRules,
} from '../../shared/contract/opportunities.ts';
import { isInArea } from '../../shared/domain/area.ts';
import { PRIORITY_NAMES } from '../../shared/domain/priority.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { kindInfo, rulesOf } from '../catalogue.ts';
import { handle } from '../http/handle.ts';
import { readSources } from '../sources/queries.ts';
import { withLessons } from '../training/affected-lessons.ts';
import { openByPriority, readHistory } from './history.ts';
import { readOpportunities } from './ranked.ts';

const LONGEST_REPORT_DAYS = 366;

const list = handle(listOpportunities, async ({ platforms }, { tenant, services }) => {
  const opportunities = await tenant.read(async (db) =>
    withLessons(db, (await readOpportunities(db, services.now())).opportunities),
  );
  const byLabel = Object.groupBy(
    opportunities.filter(({ platform }) => !platforms?.length || platforms.includes(platform)),
    ({ label }) => label,
  );
  return {
    nonCompliant: byLabel.Open ?? [],
    compliant: byLabel.Closed ?? [],
    notChecked: byLabel['Not checked'] ?? [],
  };
});

const dailyReport = handle(getDailyReport, async (input, { tenant, services }) => {
  const now = services.now();
  const { area } = input;
  const firstDay = input.startTime ?? dayOf(now - 6 * DAY);
  if (firstDay < dayOf(now - LONGEST_REPORT_DAYS * DAY)) {
    throw new AppError('INVALID_INPUT', `A report covers at most ${LONGEST_REPORT_DAYS} days.`, {
      field: 'startTime',
    });
  }
  return tenant.read(async (db) => {
    const sources = (await readSources(db, input.platforms)).filter(
      ({ id }) => !input.integrationIds?.length || input.integrationIds.includes(id),
    );
    const data = [];
    for (const [platform, own] of Map.groupBy(sources, (source) => source.platform)) {
      for (const { date, tallies } of await readHistory(
        db,
        own.map(({ id }) => id),
        firstDay,
        now,
      )) {
        const shown = tallies.filter(({ rule }) => !area || isInArea(area, platform, rule));
        data.push({ platform, date, detailed_value: openByPriority(shown) });
      }
    }
    return { data };
  });
});

const rules = handle(listRules, async ({ platform }) => ({
  data: rulesOf(platform)
    .map((rule) => ({
      rule_code: rule.code,
      rule_display_name: rule.title,
      rule_priority_id: rule.priority,
      rule_priority_name: PRIORITY_NAMES[rule.priority],
      isAccountLevel: kindInfo(platform, rule.asset).isAccountLevel ?? false,
    }))
    .toSorted((a, b) => a.rule_priority_id - b.rule_priority_id),
}));

export const opportunityHandlers = [list, dailyReport, rules];
