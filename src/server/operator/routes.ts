import {
  decideProvider,
  getMailSettings,
  issueSignupCodes,
  listAllCompanies,
  listSignupCodes,
  revokeSignupCode,
  setMailSettings,
  setPlan,
} from '../../shared/contract/operator.ts';
import { AppError } from '../app-error.ts';
import { actorOf, auditServer } from '../audit/record.ts';
import { requirePlan } from '../companies/plans.ts';
import { transact } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { TEST_MAIL } from '../mail/letters.ts';
import { changePlan, decideApplication, readAllCompanies } from './decisions.ts';
import { issueCodes } from './signup-codes.ts';

const companies = handle(listAllCompanies, async (_input, { services: { database, plans } }) => ({
  plans: [...plans],
  companies: await database.read((db) => readAllCompanies(db, plans)),
}));

const decide = handle(decideProvider, async ({ id, isApproved }, { services, user }) => {
  await transact(services, null, (tx) => decideApplication(tx, id, isApproved, actorOf(user)));
  return { success: true } as const;
});

const plan = handle(setPlan, async (input, { services, user }) => {
  await transact(services, null, (tx) => changePlan(tx, input, services.plans, actorOf(user)));
  return { success: true } as const;
});

const codes = handle(listSignupCodes, async (_input, { services }) => {
  const rows = await services.database.read((db) =>
    db.selectFrom('signup_codes').selectAll().orderBy('created_at', 'desc').orderBy('id').execute(),
  );
  return {
    data: rows.map((row) => ({
      id: row.id,
      ending: row.ending,
      planId: row.plan_id,
      createdAt: isoTime(row.created_at),
      redeemedAt: isoTime(row.redeemed_at),
      redeemedBy: row.redeemed_by,
    })),
  };
});

const issue = handle(issueSignupCodes, ({ planId, count }, { services, user }) =>
  transact(services, null, async (tx) => {
    const { id } = requirePlan(planId, services.plans);
    return { codes: await issueCodes(tx, id, count, actorOf(user)) };
  }),
);

const revoke = handle(revokeSignupCode, ({ id }, { services, user }) =>
  transact(services, null, async (tx) => {
    const { ending } = await tx.server
      .deleteFrom('signup_codes')
      .where('id', '=', id)
      .where('redeemed_at', 'is', null)
      .returning('ending')
      .executeTakeFirstOrThrow(
        () => new AppError('NOT_FOUND', 'This code was already redeemed or withdrawn.'),
      );
    await auditServer(
      tx,
      actorOf(user),
      'codes.withdrawn',
      `Withdrew the AppSumo code that ends in ${ending}.`,
    );
    return { success: true } as const;
  }),
);

const mail = handle(getMailSettings, async (_input, { services: { database, mailer } }) => ({
  smtp: (await database.read(mailer.settings)) ?? null,
  isFromEnvironment: mailer.isFromEnvironment,
}));

const saveMail = handle(setMailSettings, async (input, { services, user }) => {
  const { mailer, database } = services;
  if (mailer.isFromEnvironment) {
    throw new AppError('CONFLICT', 'The SMTP server is set by PARAPET_SMTP_URL.', {
      cure: 'Change it there.',
    });
  }
  const saved = await database.read(mailer.settings);
  // A saved password goes only to the server that it was saved for.
  const kept = saved?.host === input.smtp?.host ? saved?.password : undefined;
  const smtp = input.smtp && { ...input.smtp, password: input.smtp.password ?? kept };
  const { error } = smtp ? await mailer.send(user.email ?? '', TEST_MAIL, smtp) : { error: null };
  if (error !== null) {
    throw new AppError('MAIL_FAILED', error, {
      cure: 'Nothing was saved. Check the host, port, security, user name and password.',
    });
  }
  await transact(services, null, async (tx) => {
    await mailer.save(tx.server, smtp);
    await auditServer(
      tx,
      actorOf(user),
      'mail.changed',
      smtp ? `Set the SMTP server to ${smtp.host}.` : 'Removed the SMTP server.',
    );
  });
  return { smtp, isFromEnvironment: false };
});

export const operatorHandlers = [companies, decide, plan, codes, issue, revoke, mail, saveMail];
