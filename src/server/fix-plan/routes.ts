import { assignFindings, getFixPlan, listAssignees } from '../../shared/contract/fix-plan.ts';
import { AppError } from '../app-error.ts';
import { fullName } from '../auth/accounts.ts';
import { readRulebook } from '../catalogue.ts';
import { unreadPriorities } from '../dashboard/posture.ts';
import { findingsOf, IN_TAB } from '../findings/tabs.ts';
import { handle } from '../http/handle.ts';
import { opportunityId } from '../ids.ts';
import { notify } from '../notifications/notify.ts';
import { readOpportunities } from '../opportunities/ranked.ts';
import { accountInWords, readSources, requireSource } from '../sources/queries.ts';
import { assign, readAssignees } from './assignments.ts';
import { planFixes } from './plan.ts';

const plan = handle(getFixPlan, (_input, { tenant, services }) =>
  tenant.read(async (db) => {
    const { tallies } = await readOpportunities(db, services.now());
    return planFixes(tallies, unreadPriorities(tallies, await readSources(db)));
  }),
);

const assignees = handle(listAssignees, async (_input, { services, company }) => ({
  data: await services.database.read((db) => readAssignees(db, company.id)),
}));

const assignRoute = handle(assignFindings, (input, { tenant, company, user, audit }) =>
  tenant.write(async (db, tx) => {
    const source = await requireSource(db, input.integrationId);
    const rule = (await readRulebook(db)).require(input.ruleCode);
    const to = (await readAssignees(tx.server, company.id)).find(
      ({ userId }) => userId === input.userId,
    );
    if (!to && input.userId !== null) {
      throw new AppError('NOT_FOUND', `This person is not an admin of ${company.name}.`, {
        cure: 'Only admins can see findings. Change their role under Management.',
        field: 'userId',
      });
    }
    const failing = findingsOf(db, source.id, rule.code, input.search)
      .select('findings.id')
      .where(IN_TAB.nonCompliant);
    const rows = await (
      input.ids ? failing.where('findings.id', 'in', input.ids) : failing
    ).execute();
    if (rows.length === 0) {
      throw new AppError('CONFLICT', 'None of these assets is non-compliant any more.', {
        cure: 'Reload the list and select again.',
      });
    }
    const ids = rows.map(({ id }) => id);
    await assign(db, { source_id: source.id, rule_code: rule.code }, ids, to ?? null, tx.now);

    const findings = ids.length === 1 ? '1 finding' : `${ids.length} findings`;
    const where = accountInWords(source);
    const detail = `Assigned ${findings} of ${rule.code} in ${where} to ${to?.name ?? 'nobody'}.`;
    await audit(tx, 'finding.assigned', detail);
    if (to && to.userId !== user.id) {
      await notify(tx, [to.userId], {
        type: 'FINDING_ASSIGNED',
        companyId: company.id,
        message: `${fullName(user)} assigned you ${findings} in ${where}.`,
        detail: `${rule.title}.`,
        data: { integration_id: source.id, oppo_id: opportunityId(source.id, rule.code) },
        skipsMail: company.is_sample === 1,
      });
    }
    return { findings: ids.length };
  }),
);

export const fixPlanHandlers = [plan, assignees, assignRoute];
