import { allowReportShare, rejectReportShare } from '../../shared/contract/notifications.ts';
import { AppError } from '../app-error.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { findNotifications, markAnswered } from './notify.ts';

const allow = handle(allowReportShare, ({ notificationId, email }, context) =>
  answer(notificationId, email, context),
);

const reject = handle(rejectReportShare, ({ notificationId }, context) =>
  answer(notificationId, undefined, context),
);

export const shareRequestHandlers = [allow, reject];

/** Grants the request if `grantee` is given. Everyone who was asked then sees the answer. */
function answer(
  notificationId: string,
  grantee: string | undefined,
  { tenant, user, audit }: CompanyContext,
): Promise<{ success: true }> {
  return tenant.write(async (db, tx) => {
    const requests = await findNotifications(tx, {
      company_id: tx.companyId,
      type: 'TRUST_REPORT_SHARE_REQUEST_TO_OWNER',
    });
    const own = requests.find(({ id, user_id }) => id === notificationId && user_id === user.id);
    const email = own?.data.email;
    if (email === undefined || (grantee ?? email) !== email) {
      throw new AppError('NOT_FOUND', 'There is no such request for the report.');
    }
    if (own?.data.accept !== undefined)
      throw new AppError('CONFLICT', 'This request was already answered.');
    const isGranted = grantee !== undefined;
    if (isGranted) {
      await db
        .insertInto('trust_shares')
        .values({ email, granted_at: tx.now })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    await markAnswered(
      tx,
      requests.filter(({ data }) => data.email === email && data.accept === undefined),
      isGranted,
    );
    const [action, verb] = isGranted ? ['report.shared', 'Granted'] : ['report.refused', 'Refused'];
    await audit(tx, action, `${verb} ${email} access to the trust report.`);
    return { success: true } as const;
  });
}
