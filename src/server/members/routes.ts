import { listMembers, removeMember, setMemberRole } from '../../shared/contract/members.ts';
import { ROLE_LABELS, type Role } from '../../shared/domain/role.ts';
import { AppError } from '../app-error.ts';
import { updateUser } from '../auth/accounts.ts';
import { ownCompanies, type CompanyAccess } from '../companies/access.ts';
import { scopeTo } from '../db/tenant.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { deleteSample } from '../sample/remove.ts';
import { readMembers, requireMayManageMembers, type CompanyMember } from './queries.ts';

const list = handle(listMembers, (_input, { services, company }) =>
  services.database.read(async (db) => {
    const invites = await scopeTo(db, company.id)
      .selectFrom('invites')
      .selectAll()
      .where('status', '=', 'open')
      .orderBy('email')
      .execute();
    return {
      members: (await readMembers(db, company.id)).map((member) => ({
        userId: member.id,
        email: member.email ?? '',
        first_name: member.first_name,
        last_name: member.last_name,
        jobTitle: member.job_title,
        avatar: member.avatar_id,
        role: member.role,
        hasMfa: member.mfa_method !== null,
      })),
      invites: invites.map(({ id, email, role, sent_at, expires_at }) => ({
        id,
        email,
        role,
        sentAt: isoTime(sent_at),
        expiresAt: isoTime(expires_at),
        isExpired: expires_at <= services.now(),
      })),
    };
  }),
);

const changeRole = handle(setMemberRole, ({ userId, role }, { services, company, audit }) =>
  transact(services, null, async (tx) => {
    const member = await prepareChange(tx, company, userId, role);
    await tx.server
      .updateTable('memberships')
      .set({ role })
      .where('company_id', '=', company.id)
      .where('user_id', '=', userId)
      .execute();
    const change = `from ${ROLE_LABELS[member.role]} to ${ROLE_LABELS[role]}`;
    await audit(tx, 'member.role_changed', `Changed the role of ${member.email} ${change}.`);
    return { success: true } as const;
  }),
);

const remove = handle(removeMember, ({ userId }, { services, company, audit }) =>
  transact(services, null, async (tx) => {
    const member = await prepareChange(tx, company, userId, null);
    await tx.server
      .deleteFrom('memberships')
      .where('company_id', '=', company.id)
      .where('user_id', '=', userId)
      .execute();
    if (member.home_company_id === company.id) await rehouse(tx, member);
    await audit(tx, 'member.removed', `Removed ${member.email}.`);
    return { success: true } as const;
  }),
);

export const memberHandlers = [list, changeRole, remove];

/** Checks that the member may take this role, or with null leave, and frees their clients if so. */
async function prepareChange(
  tx: Transaction,
  company: CompanyAccess,
  userId: string,
  role: Role | null,
): Promise<CompanyMember> {
  await requireMayManageMembers(tx.server, company);
  const members = await readMembers(tx.server, company.id);
  const member = members.find(({ id }) => id === userId);
  if (!member) throw new AppError('NOT_FOUND', 'This person is not a member of the company.');
  tx.notified.add(userId);
  if (member.role !== 'ADMIN' || role === 'ADMIN') return member;
  if (!members.some((other) => other.role === 'ADMIN' && other !== member)) {
    throw new AppError('CONFLICT', 'The last admin cannot be removed or given another role.', {
      cure: 'Make someone else an admin first.',
    });
  }
  await tx.server
    .deleteFrom('client_analysts')
    .where('user_id', '=', userId)
    .where('link_id', 'in', (eb) =>
      eb.selectFrom('provider_links').select('id').where('provider_id', '=', company.id),
    )
    .execute();
  return member;
}

/** Another of their companies becomes their own; with none, their account ends. */
async function rehouse(tx: Transaction, member: CompanyMember): Promise<void> {
  const other = (await ownCompanies(tx.server, member.id)).find(({ is_sample }) => !is_sample);
  if (other) {
    await updateUser(tx, member.id, { home_company_id: other.id });
    return;
  }
  if (member.is_operator) {
    throw new AppError(
      'CONFLICT',
      "This is the server's operator, whose account cannot be deleted.",
      {
        cure: 'Give them the Employee role instead.',
      },
    );
  }
  await deleteSample(tx, member.id);
  await tx.server.deleteFrom('users').where('id', '=', member.id).execute();
}
