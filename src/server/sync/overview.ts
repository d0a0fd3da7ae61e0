import { getChangeSummary } from '../../shared/contract/changes.ts';
import { getDashboard } from '../../shared/contract/dashboard.ts';
import { getFixPlan } from '../../shared/contract/fix-plan.ts';
import type { IntegrationAccount } from '../../shared/contract/integrations.ts';
import { getRemediation } from '../../shared/contract/remediation.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import { overviewPart, type Overview } from '../../shared/offline/overview.ts';
import { changeHandlers } from '../changes/routes.ts';
import { TREND_DAYS } from '../dashboard/posture.ts';
import { dashboardHandlers } from '../dashboard/routes.ts';
import { fixPlanHandlers } from '../fix-plan/routes.ts';
import { readHistory } from '../opportunities/history.ts';
import { readOpportunities } from '../opportunities/ranked.ts';
import { remediationHandlers } from '../remediation/routes.ts';
import { withLessons } from '../training/affected-lessons.ts';
import { PEOPLE_TABLES, type PartReader } from './part-reader.ts';

export const overviewReader: PartReader<Overview> = {
  part: overviewPart,
  // Its charts gain a day at midnight.
  revision: { isDaily: true, ignores: PEOPLE_TABLES },
  read: (look) =>
    look(async ({ db, services, ask }) => {
      const now = services.now();
      const dashboard = await ask(dashboardHandlers, getDashboard, {});
      const { opportunities } = await readOpportunities(db, now);

      const remediations: Overview['remediations'] = {};
      for (const { rule_code: ruleCode } of opportunities) {
        remediations[ruleCode] ??= await ask(remediationHandlers, getRemediation, { ruleCode });
      }

      const firstDay = dayOf(now - TREND_DAYS * DAY);
      const history: Overview['history'] = {};
      for (const { id } of dashboard.sources) {
        history[id] = (await readHistory(db, [id], firstDay, now)).map(({ date, tallies }) => ({
          date,
          open: Object.fromEntries(
            tallies
              .filter(({ failing }) => failing > 0)
              .map(({ rule, priority }) => [rule, priority]),
          ),
        }));
      }
      const sources = dashboard.sources.map(atRest);
      return {
        dashboard: { ...dashboard, sources },
        opportunities: await withLessons(db, opportunities),
        remediations,
        firstDay,
        history,
        fixPlan: await ask(fixPlanHandlers, getFixPlan, {}),
        lastWeek: await ask(changeHandlers, getChangeSummary, {}),
      };
    }),
};

/** A copy that showed a scan under way would show it for ever. */
function atRest(account: IntegrationAccount): IntegrationAccount {
  const { status, error, lastScanAt, gaps } = account;
  if (status !== 'queued' && status !== 'scanning') return account;
  const scanned = gaps.length > 0 ? 'partial' : 'ok';
  const before = lastScanAt === null ? 'never_scanned' : scanned;
  return { ...account, status: error ? 'error' : before, progress: [] };
}
