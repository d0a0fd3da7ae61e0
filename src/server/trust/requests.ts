import { answerTrustRequest, requestTrustReport } from '../../shared/contract/trust.ts';
import { DAY } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { fullName } from '../auth/accounts.ts';
import { isEmailProven } from '../auth/proven-email.ts';
import { scopeTo } from '../db/tenant.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { notify } from '../notifications/notify.ts';
import { hasReports, ownerIdsOf, sharesOf } from './readers.ts';
import { grant, markRequestAnswered, requireOtherAdmin } from './shares.ts';

const PAUSE_AFTER_REJECTION = 7 * DAY;

const NOT_AN_ADMIN =
  'You can only ask an Admin User of another company for its report. Please double check the email address you entered.';

const request = handle(requestTrustReport, ({ email: asked }, context) =>
  transact(context.services, null, async (tx) => {
    const { user, company, services, audit } = context;
    const email = user.email ?? '';
    const { theirs: owner } = await requireOtherAdmin(tx, asked, context, NOT_AN_ADMIN);
    const refuse = (message: string): never => {
      throw new AppError('CONFLICT', message, { field: 'email' });
    };
    if (!hasReports(owner, services))
      refuse("Their company's plan does not include trust reports.");
    const held = await sharesOf(tx.server, user.id, services);
    if (held.some((share) => share.owner.id === owner.id)) refuse('You already have their report.');
    const db = scopeTo(tx.server, owner.id);
    const earlier = await db
      .deleteFrom('trust_requests')
      .where('email', '=', email)
      .returning('rejected_at')
      .executeTakeFirst();
    if (earlier?.rejected_at === null) refuse('You have already asked them.');
    if (earlier?.rejected_at && tx.now - earlier.rejected_at < PAUSE_AFTER_REJECTION) {
      refuse('They rejected your request. You can ask again seven days after that.');
    }
    const from = { email, user_id: user.id, reader_company_id: company.id };
    await db
      .insertInto('trust_requests')
      .values({ ...from, asked_email: asked, requested_at: tx.now })
      .execute();
    const isProven = await isEmailProven(tx.server, user, services);
    await notify(tx, await ownerIdsOf(tx.server, owner.id), {
      type: 'TRUST_REPORT_SHARE_REQUEST_TO_OWNER',
      companyId: owner.id,
      message: `${fullName(user)} (${company.name}) asks to see your security report.`,
      detail: isProven ? email : `${email}. This address is unconfirmed: check with them first.`,
      data: { email },
    });
    await audit(tx, 'report.requested', `Asked ${asked} for their trust report.`);
    return { success: true } as const;
  }),
);

const answer = handle(answerTrustRequest, ({ email, isGranted }, context) =>
  transact(context.services, null, async (tx) => {
    await scopeTo(tx.server, context.company.id)
      .selectFrom('trust_requests')
      .select('email')
      .where('email', '=', email)
      .where('rejected_at', 'is', null)
      .executeTakeFirstOrThrow(
        () => new AppError('NOT_FOUND', 'There is no such request, or it was already answered.'),
      );
    return settleRequest(tx, email, isGranted, context);
  }),
);

export const requestHandlers = [request, answer];

/** Grants only the account that asked. If that is gone, the share grants nothing. */
export async function settleRequest(
  tx: Transaction,
  email: string,
  isGranted: boolean,
  { company, audit }: CompanyContext,
): Promise<{ success: true }> {
  const asker = await scopeTo(tx.server, company.id)
    .updateTable('trust_requests')
    .set({ rejected_at: isGranted ? null : tx.now })
    .where('email', '=', email)
    .returning(['user_id', 'reader_company_id'])
    .executeTakeFirst();
  if (isGranted) {
    const nobody = { user_id: null, reader_company_id: null };
    await grant(tx, company, { email, ...(asker ?? nobody), token_hash: null });
  } else await markRequestAnswered(tx, company.id, email, false);
  const [action, verb] = isGranted ? ['report.shared', 'Granted'] : ['report.refused', 'Refused'];
  await audit(tx, action, `${verb} ${email} access to the trust report.`);
  return { success: true };
}
