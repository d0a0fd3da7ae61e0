import type { TrustReport } from '../../shared/contract/trust.ts';
import { isLapsed } from '../../shared/domain/plan.ts';
import { HOUR } from '../../shared/domain/time.ts';
import { limitsOf } from '../../shared/domain/trust-wording.ts';
import { accessTo, type CompanyAccess } from '../companies/access.ts';
import { dayInWords, timeInWords } from '../date-words.ts';
import type { Row } from '../db/schema.ts';
import { tenantOf } from '../db/tenant.ts';
import type { Letter } from '../mail/render.ts';
import type { Core } from '../services.ts';
import { hasReports } from '../trust/readers.ts';
import { readReport } from '../trust/report.ts';
import { fileStem, readBranding, reportPdf } from './report-pdf.ts';
import { nextMonthly, recipientsColumn } from './schedule.ts';

const RETRY_AFTER = HOUR;
const MOST_ATTEMPTS = 6;

interface Claim {
  schedule: Row<'report_schedules'>;
  company: CompanyAccess;
}

/** Moving the time on claims it: another server skips it, and a crash only delays it. */
function claim(core: Core, companyId: string): Promise<Claim | undefined> {
  return tenantOf(core, companyId).write(async (db, { server, now }) => {
    const due = db.selectFrom('report_schedules').selectAll().where('next_at', '<=', now);
    const schedule = await due.executeTakeFirst();
    if (!schedule) return undefined;
    const change = async (columns: Partial<typeof schedule>): Promise<undefined> => {
      const { company_id: _company, ...own } = columns;
      await db.updateTable('report_schedules').set(own).execute();
    };
    const company = await accessTo(server, schedule.user_id, companyId, now);
    // Or else a removed provider would go on getting it.
    if (company?.role !== 'ADMIN') {
      const last_error = 'It stopped, because whoever set it up is no longer an admin here.';
      return change({ next_at: null, last_error });
    }
    const nextMonth = { next_at: nextMonthly(now), owed: null, attempts: 0 };
    if (!hasReports(company, core) || isLapsed(company.subscription_status)) {
      return change({
        ...nextMonth,
        last_error: 'It was skipped: the plan does not cover it now.',
      });
    }
    if (schedule.attempts >= MOST_ATTEMPTS) return change(nextMonth);
    const attempt = { next_at: now + RETRY_AFTER, attempts: schedule.attempts + 1 };
    await change({ ...attempt, last_error: 'It is being sent, or was cut short.' });
    return { schedule: { ...schedule, ...attempt }, company };
  });
}

function letterOf(report: TrustReport, company: CompanyAccess, pdf: Buffer, now: number): Letter {
  const score = report.score === null ? '' : ` Score: ${report.score} of 100.`;
  return {
    subject: `${company.name}: security report, ${dayInWords(now)}`,
    paragraphs: [
      `The monthly security report of ${company.name} is attached.`,
      `Grade: ${report.grade.label}.${score}`,
      ...limitsOf(report, timeInWords).map(([label, text]) => `${label}: ${text}`),
    ],
    footnote: `To stop these mails, ask ${(company.managedBy ?? company).name}.`,
    attachments: [
      { filename: `${fileStem(company.name, 'security-report', now)}.pdf`, content: pdf },
    ],
  };
}

/** Those who got it are not sent it again when the rest are retried. */
export async function sendMonthlyReport(core: Core, companyId: string): Promise<void> {
  const claimed = await claim(core, companyId);
  if (!claimed) return;
  const { schedule, company } = claimed;
  const now = core.now();
  const { report, branding } = await core.database.read(async (db) => ({
    report: await readReport(db, company, now, schedule.shows_names ? 'shown' : 'hidden'),
    branding: await readBranding(db, companyId, company.managedBy),
  }));
  const letter = letterOf(report, company, await reportPdf(report, branding, core), now);
  const failures = new Map<string, string>();
  for (const to of recipientsColumn.read(schedule.owed ?? schedule.recipients)) {
    const { isSent, error } = await core.mailer.send(to, letter);
    if (!isSent) failures.set(to, error ?? 'This server is not set up to send mail.');
  }
  const owed = [...failures.keys()];
  const outcome =
    owed.length === 0
      ? { next_at: nextMonthly(now), owed: null, attempts: 0, last_sent_at: now, last_error: null }
      : {
          owed: recipientsColumn.write(owed),
          last_error: `${owed.join(', ')} did not get it. ${[...failures.values()][0]}`,
        };
  // Unless an admin has changed it meanwhile.
  await tenantOf(core, companyId).write((db) =>
    db
      .updateTable('report_schedules')
      .set(outcome)
      .where('next_at', '=', schedule.next_at)
      .execute(),
  );
}
