import {
  getTrustReport,
  listSharedReports,
  updateTrustReport,
} from '../../shared/contract/trust.ts';
import { readPosture } from '../dashboard/posture.ts';
import { scopeTo } from '../db/tenant.ts';
import { handle, type Handler } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { accessHandler } from './access-list.ts';
import { commentHandlers } from './comments.ts';
import { documentHandlers } from './documents.ts';
import { openReport, recordLook, sharesIn } from './readers.ts';
import { headingOf, readReport } from './report.ts';
import { requestHandlers } from './requests.ts';
import { shareHandlers } from './shares.ts';

const report = handle(getTrustReport, async ({ id }, context) => {
  const { database, now } = context.services;
  const { opened, data } = await database.read(async (db) => {
    const opened = await openReport(db, id, context);
    return { opened, data: await readReport(db, opened.owner, now()) };
  });
  await recordLook(opened, 'Opened the report', context);
  return { data };
});

const update = handle(updateTrustReport, ({ showsAssetNames }, { tenant, audit }) =>
  tenant.write(async (db, tx) => {
    const row = { shows_names: showsAssetNames ? 1 : 0 } as const;
    await db
      .insertInto('trust_settings')
      .values(row)
      .onConflict((conflict) => conflict.column('company_id').doUpdateSet(row))
      .execute();
    const verb = showsAssetNames ? 'Showed' : 'Hid';
    await audit(tx, 'report.changed', `${verb} asset names in the trust report.`);
    return { success: true } as const;
  }),
);

const shared = handle(listSharedReports, (_input, context) =>
  context.services.database.read(async (db) => {
    const now = context.services.now();
    const data = [];
    for (const { owner, grantedAt } of await sharesIn(db, context)) {
      const posture = await readPosture(scopeTo(db, owner.id), now);
      data.push({ ...headingOf(owner, posture, now), grantedAt: isoTime(grantedAt) });
    }
    const requests = await db
      .selectFrom('trust_requests')
      .selectAll()
      .where('user_id', '=', context.user.id)
      .where('reader_company_id', '=', context.company.id)
      .orderBy('requested_at', 'desc')
      .execute();
    return {
      data,
      requests: requests.map(({ asked_email, requested_at, rejected_at }) => ({
        email: asked_email,
        requestedAt: isoTime(requested_at),
        isRejected: rejected_at !== null,
      })),
    };
  }),
);

export const trustHandlers: readonly Handler[] = [
  report,
  update,
  shared,
  accessHandler,
  ...shareHandlers,
  ...requestHandlers,
  ...commentHandlers,
  ...documentHandlers,
];
