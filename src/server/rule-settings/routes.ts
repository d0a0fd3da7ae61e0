import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  getRuleSettings,
  resetRulePriority,
  setRulePriority,
} from '../../shared/contract/rule-settings.ts';
import { PRIORITY_LABELS } from '../../shared/domain/priority.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { fullName } from '../auth/accounts.ts';
import { AppError } from '../app-error.ts';
import { readRulebook } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import { tenantOf } from '../db/tenant.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { readClients, requireProvider } from '../providers/clients.ts';
import { inheritRuleSettings } from './inherit.ts';
import { settingView } from './list.ts';

type Scope = 'company' | 'clients';
type Choice = Pick<Row<'rule_settings'>, 'priority' | 'reason'>;

const list = handle(getRuleSettings, async ({ scope }, context) => {
  requireScope(scope, context);
  const rules = await context.tenant.read((db) => readRulebook(db, scope));
  return {
    data: rules.all().map((rule) => ({
      ruleCode: rule.code,
      title: rule.title,
      platform: rule.platform,
      usualPriority: rule.usualPriority,
      setting: settingView(rule),
    })),
  };
});

const set = handle(setRulePriority, ({ ruleCode, scope, ...choice }, context) =>
  change(ruleCode, scope, choice, context),
);

const reset = handle(resetRulePriority, ({ ruleCode, scope }, context) =>
  change(ruleCode, scope, null, context),
);

export const ruleSettingHandlers = [list, set, reset];

function requireScope(scope: Scope, { company }: CompanyContext): void {
  if (scope === 'company') return;
  requireProvider(company);
  if (company.managedBy) {
    throw new AppError('FORBIDDEN', `Only ${company.name} may set priorities for its clients.`);
  }
}

async function change(
  code: string,
  scope: Scope,
  choice: Choice | null,
  context: CompanyContext,
): Promise<{ success: true }> {
  const { tenant, company, user, services, audit } = context;
  requireScope(scope, context);
  const clients = await tenant.write(async (db, tx) => {
    const key = { rule_code: (await readRulebook(db)).require(code).code, scope };
    await db
      .deleteFrom('rule_settings')
      .where((eb) => eb.and(key))
      .execute();
    if (choice) {
      await db
        .insertInto('rule_settings')
        .values({ ...key, ...choice, set_by: fullName(user), set_at: tx.now })
        .execute();
    }
    const detail = inWords(code, scope, choice);
    await audit(tx, 'rule.changed', detail);
    if (scope === 'company') {
      await refreshSummary(db, tx.now);
      return [];
    }
    const reached = await readClients(tx.server, company.id);
    for (const { id } of reached) {
      await inheritRuleSettings(tx, id);
      await recordAudit(tx, id, actorOf(user, company.name), 'rule.changed', detail);
    }
    return reached;
  });
  // Each on its own, so that hundreds of clients hold up no other request.
  for (const { id } of clients) {
    await tenantOf(services, id).write((db, tx) => refreshSummary(db, tx.now));
    await nextTurn();
  }
  return { success: true };
}

function inWords(code: string, scope: Scope, choice: Choice | null): string {
  const reach = scope === 'clients' ? ' for all clients' : '';
  if (!choice) return `Reset ${code}${reach}.`;
  const done =
    choice.priority === null
      ? `Switched off ${code}`
      : `Set ${code} to “${PRIORITY_LABELS[choice.priority]}”`;
  return `${done}${reach}. Reason: ${choice.reason}`;
}
