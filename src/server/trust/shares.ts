import {
  claimTrustReport,
  revokeTrustShare,
  shareTrustReport,
} from '../../shared/contract/trust.ts';
import { DAY } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { fullName, userByEmail, type User } from '../auth/accounts.ts';
import { isEmailProven, markEmailProven } from '../auth/proven-email.ts';
import { digest, newToken } from '../auth/secrets.ts';
import { ownCompanies } from '../companies/access.ts';
import type { Company } from '../companies/create.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import type { Letter } from '../mail/render.ts';
import { findNotifications, markAnswered, withdraw } from '../notifications/notify.ts';
import { notifyReaders } from './news.ts';
import { hasReports, sharesOf } from './readers.ts';

export const LINK_LIFETIME = 7 * DAY;

const NOT_AN_ADMIN =
  'For security reason, you can only share your report with Admin Users of other companies. Please double check the email address you entered.';

type Grant = Pick<Row<'trust_shares'>, 'email' | 'user_id' | 'reader_company_id' | 'token_hash'>;

/** The user with this email, and another company that they run: their own if it is one. */
export async function requireOtherAdmin(
  tx: Transaction,
  email: string,
  { company }: CompanyContext,
  message: string,
): Promise<{ admin: User; theirs: Company }> {
  const field = 'email';
  const admin = await userByEmail(tx.server, email);
  if (!admin) throw new AppError('INVALID_USER', message, { field });
  const run = (await ownCompanies(tx.server, admin.id, tx.now)).filter(
    ({ role, is_sample }) => role === 'ADMIN' && !is_sample,
  );
  const others = run.filter(({ id }) => id !== company.id);
  const theirs = others.find(({ id }) => id === admin.home_company_id) ?? others[0];
  if (theirs) return { admin, theirs };
  throw new AppError(run.length > 0 ? 'INVALID_USER' : 'REGULAR_USER', message, { field });
}

/** Shows a request as answered to everyone who was asked. */
export async function markRequestAnswered(
  tx: Transaction,
  ownerId: string,
  email: string,
  isGranted: boolean,
): Promise<void> {
  const asked = await findNotifications(tx, {
    company_id: ownerId,
    type: 'TRUST_REPORT_SHARE_REQUEST_TO_OWNER',
  });
  const open = asked.filter(({ data }) => data.email === email && data.accept === undefined);
  await markAnswered(tx, open, isGranted);
}

/** Stores a share and settles any request for it. One without a link holds at once. */
export async function grant(tx: Transaction, owner: Company, share: Grant): Promise<void> {
  const db = scopeTo(tx.server, owner.id);
  const { email, user_id, reader_company_id, token_hash } = share;
  const row = { user_id, reader_company_id, token_hash, is_mailed: null, granted_at: tx.now };
  await db
    .insertInto('trust_shares')
    .values({ email, ...row })
    .onConflict((conflict) => conflict.columns(['company_id', 'email']).doUpdateSet(row))
    .execute();
  await db.deleteFrom('trust_requests').where('email', '=', email).execute();
  await markRequestAnswered(tx, owner.id, email, true);
  if (token_hash !== null || user_id === null || reader_company_id === null) return;
  await notifyReaders(tx, [{ userId: user_id, companyId: reader_company_id }], owner.id, {
    type: 'TRUST_REPORT_SHARE_TO_CUSTOMER',
    message: `${owner.name} shared its security report with you.`,
  });
}

function shareMail({ user, company }: CompanyContext, email: string, url: string): Letter {
  return {
    subject: `${company.name} shared its security report with you`,
    paragraphs: [
      `${fullName(user)} shared the security report of ${company.name} with you on Parapet.`,
      `Open the link while you are logged in as ${email}. It works once, for seven days.`,
    ],
    button: { label: 'Open the report', url },
    footnote: 'If you have no such account, someone else may have made one: tell the sender.',
  };
}

const share = handle(shareTrustReport, async ({ email }, context) => {
  const { services, company, tenant, audit } = context;
  const token = await transact(services, null, async (tx) => {
    const { admin, theirs } = await requireOtherAdmin(tx, email, context, NOT_AN_ADMIN);
    const field = 'email';
    if (!hasReports(theirs, services)) {
      throw new AppError('CONFLICT', "Their company's plan does not include trust reports.", {
        cure: 'Invite them as an auditor instead.',
        field,
      });
    }
    const held = await sharesOf(tx.server, admin.id, services);
    if (held.some(({ owner }) => owner.id === company.id)) {
      throw new AppError('CONFLICT', `The report is already shared with ${email}.`, { field });
    }
    const secret = (await isEmailProven(tx.server, admin, services)) ? null : newToken();
    await grant(tx, company, {
      email,
      user_id: admin.id,
      reader_company_id: theirs.id,
      token_hash: secret && digest(secret),
    });
    await audit(tx, 'report.shared', `Granted ${email} access to the trust report.`);
    return secret;
  });
  const unsent = { isSent: false, error: null };
  if (token === null) return { status: 'active', link: null, mail: unsent } as const;

  const baseUrl = services.baseUrl();
  const url = `${baseUrl ?? ''}/trust?share=${token}`;
  const mail = baseUrl ? await services.mailer.send(email, shareMail(context, email, url)) : unsent;
  if (mail.isSent) {
    await tenant.write((db) =>
      db
        .updateTable('trust_shares')
        .set({ is_mailed: 1 })
        .where('token_hash', '=', digest(token))
        .execute(),
    );
  }
  return { status: 'waiting', link: mail.isSent ? null : url, mail } as const;
});

const claim = handle(claimTrustReport, ({ token }, { services, user, company }) =>
  transact(services, null, async (tx) => {
    const { is_mailed, email, ...owner } = await tx.server
      .selectFrom('trust_shares as share')
      .innerJoin('companies', 'companies.id', 'share.company_id')
      .selectAll('companies')
      .select(['share.is_mailed', 'share.email'])
      .where('share.user_id', '=', user.id)
      .where('share.token_hash', '=', digest(token))
      .where('share.granted_at', '>', tx.now - LINK_LIFETIME)
      .executeTakeFirstOrThrow(
        () =>
          new AppError('EXPIRED', 'This link is used, too old, or for another account.', {
            cure: 'Log in with the email that it was sent to, or ask for a new one.',
            field: 'token',
          }),
      );
    if (is_mailed) await markEmailProven(tx, user.id);
    await grant(tx, owner, {
      email,
      user_id: user.id,
      reader_company_id: company.id,
      token_hash: null,
    });
    const detail = 'Opened the link to the trust report.';
    await recordAudit(tx, owner.id, actorOf(user, company.name), 'report.share_opened', detail);
    return { reportId: owner.id };
  }),
);

const revoke = handle(revokeTrustShare, ({ email }, { services, company, audit }) =>
  transact(services, null, async (tx) => {
    const { user_id } = await scopeTo(tx.server, company.id)
      .deleteFrom('trust_shares')
      .where('email', '=', email)
      .returning('user_id')
      .executeTakeFirstOrThrow(
        () => new AppError('NOT_FOUND', `The report is not shared with ${email}.`),
      );
    // They name its rules and documents.
    const told = user_id === null ? [] : await findNotifications(tx, { user_id });
    await withdraw(
      tx,
      told.filter(
        (each) => each.data.trust_report_id === company.id && each.company_id !== company.id,
      ),
    );
    await audit(tx, 'report.share_revoked', `Ended the access of ${email} to the trust report.`);
    return { success: true } as const;
  }),
);

export const shareHandlers = [share, claim, revoke];
