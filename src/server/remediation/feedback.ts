import { listFeedback } from '../../shared/contract/audit.ts';
import { reportIssue } from '../../shared/contract/remediation.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { errorMessage } from '../../shared/error-message.ts';
import { fullName } from '../auth/accounts.ts';
import { readRulebook } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import { handle } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';

const NEWEST_SHOWN = 1000;
const WEBHOOK_TIMEOUT_MS = 10_000;

const report = handle(reportIssue, async (input, { tenant, user, company, services }) => {
  const rule = (await tenant.read(readRulebook)).require(input.ruleCode);
  const row = {
    id: newId(),
    user_id: user.id,
    rule_code: rule.code,
    opportunity_name: rule.title,
    remediation_type: 'Manual',
    name: input.name || fullName(user),
    email: input.email || (user.email ?? ''),
    message: input.feedback,
    created_at: services.now(),
  };
  await tenant.write((db) => db.insertInto('feedback').values(row).execute());
  const { feedbackWebhook } = services.links;
  if (feedbackWebhook !== undefined && !company.is_sample) {
    // It is stored either way, so the user need not wait for this.
    post(feedbackWebhook, { company: company.name, ...feedbackView(row) }).catch((error: unknown) =>
      services.log.warn(`The feedback webhook failed: ${errorMessage(error)}`),
    );
  }
  return { success: true } as const;
});

const list = handle(listFeedback, async (_input, { tenant }) => {
  const rows = await tenant.read((db) =>
    db
      .selectFrom('feedback')
      .selectAll()
      .orderBy('created_at', 'desc')
      .limit(NEWEST_SHOWN)
      .execute(),
  );
  return { data: rows.map(feedbackView) };
});

export const feedbackHandlers = [report, list];

function feedbackView(row: Row<'feedback'>): RouteOutput<typeof listFeedback>['data'][number] {
  return {
    id: row.id,
    at: isoTime(row.created_at),
    ruleCode: row.rule_code,
    opportunityName: row.opportunity_name,
    remediationType: row.remediation_type,
    name: row.name,
    email: row.email,
    feedback: row.message,
  };
}

async function post(url: string, body: object): Promise<void> {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
    redirect: 'error',
    signal: AbortSignal.timeout(WEBHOOK_TIMEOUT_MS),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`it answered ${response.status}`);
}
