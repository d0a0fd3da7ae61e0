import { readAssignees, assign } from '../fix-plan/assignments.ts';
import { scopeTo } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';
import { findingsOf, IN_TAB } from '../findings/tabs.ts';

const OWN_PRIORITY = {
  rule_code: 'aws-dynamodb-pitr',
  scope: 'company',
  priority: 2,
  reason: 'Orders are kept in DynamoDB, and we have promised customers to lose none.',
  set_by: 'Sample data',
} as const;

const ASSIGNED_RULES = ['aws-iam-user-mfa', 'aws-ec2-imdsv2'];

/** One priority of the company's own, and some findings for the viewer to fix. */
export async function planSampleWork(
  { server }: Transaction,
  companyId: string,
  loadedAt: number,
): Promise<void> {
  const db = scopeTo(server, companyId);
  await db
    .insertInto('rule_settings')
    .values({ ...OWN_PRIORITY, set_at: loadedAt })
    .execute();
  const [viewer = null] = await readAssignees(server, companyId);
  const open = await db
    .selectFrom('opportunities')
    .select(['source_id', 'rule_code'])
    .where('rule_code', 'in', ASSIGNED_RULES)
    .where('failing', '>', 0)
    .execute();
  for (const opportunity of open) {
    const failing = await findingsOf(db, opportunity.source_id, opportunity.rule_code)
      .select('findings.id')
      .where(IN_TAB.nonCompliant)
      .execute();
    const ids = failing.map(({ id }) => id);
    await assign(db, opportunity, ids, viewer, loadedAt);
  }
}
