import {
  acceptInvite,
  inviteMember,
  joinByInvite,
  readInvite,
  revokeInvite,
} from '../../shared/contract/members.ts';
import { ROLE_LABELS } from '../../shared/domain/role.ts';
import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { createUser, userByEmail, type User } from '../auth/accounts.ts';
import { memberView, signIn } from '../auth/member.ts';
import { hashNewPassword } from '../auth/passwords.ts';
import { replaceRecoveryCodes } from '../auth/recovery-codes.ts';
import { scopeTo } from '../db/tenant.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { deliverProviderInvites } from '../providers/invites.ts';
import { noteMembersChanged } from '../training/schedule.ts';
import { createInvite, requireOpenInvite, sendInvite } from './invites.ts';
import { requireMayManageMembers } from './queries.ts';

const invite = handle(inviteMember, async (input, context) => {
  const created = await transact(context.services, null, async (tx) => {
    await requireMayManageMembers(tx.server, context.company);
    return createInvite(tx, input, context);
  });
  return sendInvite(created, context.services);
});

const revoke = handle(revokeInvite, ({ id }, { services, company, audit }) =>
  transact(services, null, async (tx) => {
    await requireMayManageMembers(tx.server, company);
    const { email } = await scopeTo(tx.server, company.id)
      .updateTable('invites')
      .set({ status: 'withdrawn' })
      .where('id', '=', id)
      .where('status', '=', 'open')
      .returning('email')
      .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', 'This invite is no longer open.'));
    await audit(tx, 'member.invite_withdrawn', `Withdrew the invite to ${email}.`);
    return { success: true } as const;
  }),
);

const read = handle(readInvite, ({ token }, { services }) =>
  services.database.read(async (db) => {
    const { invite: open, company } = await requireOpenInvite(db, token, services.now());
    return {
      email: open.email,
      role: open.role,
      companyName: company.name,
      invitedBy: open.inviter_name,
      hasAccount: (await userByEmail(db, open.email)) !== undefined,
    };
  }),
);

const accept = handle(acceptInvite, async (input, context) => {
  const { services } = context;
  const passwordHash = await hashNewPassword(input.password);
  return transact(services, null, async (tx) => {
    const open = await requireOpenInvite(tx.server, input.token, tx.now);
    const user = await createUser(
      tx,
      {
        email: open.invite.email,
        password_hash: passwordHash,
        first_name: input.firstName,
        last_name: input.lastName,
        job_title: input.jobTitle ?? '',
        invite_id: open.invite.id,
      },
      { companyId: open.company.id, role: open.invite.role },
    );
    await spend(tx, open, user);
    await deliverProviderInvites(tx, user);
    const sendsMail = await services.mailer.isSetUp(tx.server);
    const recoveryCodes = sendsMail ? undefined : await replaceRecoveryCodes(tx, user.id);
    return { recoveryCodes, ...(await signIn(tx, user, context)) };
  });
});

const join = handle(joinByInvite, ({ token }, { services, user }) =>
  transact(services, null, async (tx) => {
    const open = await requireOpenInvite(tx.server, token, tx.now);
    if (open.invite.email !== user.email) {
      throw new AppError('FORBIDDEN', `This invite is for ${open.invite.email}.`, {
        cure: 'Log in with that email.',
      });
    }
    await tx.server
      .insertInto('memberships')
      .values({ user_id: user.id, company_id: open.company.id, role: open.invite.role })
      .execute();
    await spend(tx, open, user);
    return { companyId: open.company.id, member: await memberView(tx.server, user, services) };
  }),
);

export const inviteHandlers = [invite, revoke, read, accept, join];

async function spend(
  tx: Transaction,
  { invite: { id, role, access_ends_at }, company }: Awaited<ReturnType<typeof requireOpenInvite>>,
  user: User,
): Promise<void> {
  await tx.server
    .updateTable('memberships')
    .set({ ends_at: access_ends_at })
    .where('company_id', '=', company.id)
    .where('user_id', '=', user.id)
    .execute();
  await noteMembersChanged(tx, company.id);
  await scopeTo(tx.server, company.id)
    .updateTable('invites')
    .set({ status: 'accepted' })
    .where('id', '=', id)
    .execute();
  await recordAudit(
    tx,
    company.id,
    actorOf(user, company.name),
    'member.joined',
    `Joined as ${ROLE_LABELS[role]}.`,
  );
}
