import { getDailyReport, listOpportunities } from '../../shared/contract/opportunities.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { handle } from '../http/handle.ts';
import { readSources } from '../sources/queries.ts';
import { openByPriority, readHistory } from './history.ts';
import { readOpportunities } from './ranked.ts';

const LONGEST_REPORT_DAYS = 366;

const list = handle(listOpportunities, async ({ platforms }, { tenant, services }) => {
  const { opportunities } = await tenant.read((db) => readOpportunities(db, services.now()));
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
        data.push({ platform, date, detailed_value: openByPriority(tallies) });
      }
    }
    return { data };
  });
});

export const opportunityHandlers = [list, dailyReport];
