import { z } from 'zod';
import { getReportSchedule, setReportSchedule } from '../../shared/contract/reports.ts';
import { jsonColumn } from '../db/json-column.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';

export const recipientsColumn = jsonColumn(z.array(z.string()));

const HOUR_OF_DAY = 6;

/** The next first of a month, at 06:00 UTC. */
export function nextMonthly(now: number): number {
  const today = new Date(now);
  const at = (months: number): number =>
    Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + months, 1, HOUR_OF_DAY);
  return at(0) > now ? at(0) : at(1);
}

const read = handle(getReportSchedule, async (_input, { tenant, services }) => {
  const row = await tenant.read((db) =>
    db.selectFrom('report_schedules').selectAll().executeTakeFirst(),
  );
  return {
    recipients: row ? recipientsColumn.read(row.recipients) : [],
    showsAssetNames: row?.shows_names === 1,
    nextAt: isoTime(row?.next_at ?? null),
    lastSentAt: isoTime(row?.last_sent_at ?? null),
    lastError: row?.last_error ?? null,
    canMail: await services.database.read(services.mailer.isSetUp),
  };
});

const save = handle(setReportSchedule, (input, { tenant, user, audit }) =>
  tenant.write(async (db, tx) => {
    const recipients = [...new Set(input.recipients)];
    const row = {
      recipients: recipientsColumn.write(recipients),
      shows_names: input.showsAssetNames ? 1 : 0,
      user_id: user.id,
      next_at: recipients.length > 0 ? nextMonthly(tx.now) : null,
      owed: null,
      attempts: 0,
      last_error: null,
    } as const;
    await db
      .insertInto('report_schedules')
      .values(row)
      .onConflict((conflict) => conflict.column('company_id').doUpdateSet(row))
      .execute();
    const detail =
      recipients.length > 0
        ? `Set the monthly report to go to ${recipients.join(', ')}.`
        : 'Stopped the monthly report.';
    await audit(tx, 'report.scheduled', detail);
    return { success: true } as const;
  }),
);

export const scheduleHandlers = [read, save];
