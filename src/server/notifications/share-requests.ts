import { allowReportShare, rejectReportShare } from '../../shared/contract/notifications.ts';
import { AppError } from '../app-error.ts';
import { transact } from '../db/transaction.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { settleRequest } from '../trust/requests.ts';
import { findNotifications } from './notify.ts';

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
  context: CompanyContext,
): Promise<{ success: true }> {
  const { services, company, user } = context;
  return transact(services, null, async (tx) => {
    const [own] = await findNotifications(tx, {
      id: notificationId,
      user_id: user.id,
      company_id: company.id,
      type: 'TRUST_REPORT_SHARE_REQUEST_TO_OWNER',
    });
    const email = own?.data.email;
    // One who was asked as an admin may have been made an auditor since.
    if (email === undefined || (grantee ?? email) !== email || company.role !== 'ADMIN') {
      throw new AppError('NOT_FOUND', 'There is no such request for the report.');
    }
    if (own?.data.accept !== undefined)
      throw new AppError('CONFLICT', 'This request was already answered.');
    return settleRequest(tx, email, grantee !== undefined, context);
  });
}
