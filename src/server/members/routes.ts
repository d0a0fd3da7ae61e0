import { listMembers, removeMember, setMemberRole } from '../../shared/contract/members.ts';
import { ROLE_LABELS, type Role } from '../../shared/domain/role.ts';
import { AppError } from '../app-error.ts';
import type { CompanyAccess } from '../companies/access.ts';
import { scopeTo } from '../db/tenant.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { noteMembersChanged } from '../training/schedule.ts';
import { checkedEnd, untilInWords } from './access-end.ts';
import { leaveCompany } from './leave.ts';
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
        accessEndsAt: isoTime(member.ends_at),
        hasMfa: member.mfa_method !== null,
      })),
      invites: invites.map(({ id, email, role, sent_at, expires_at, access_ends_at }) => ({
        id,
        email,
        role,
        accessEndsAt: isoTime(access_ends_at),
        sentAt: isoTime(sent_at),
        expiresAt: isoTime(expires_at),
        isExpired: expires_at <= services.now(),
      })),
    };
  }),
);

const changeRole = handle(
  setMemberRole,
  ({ userId, role, accessEndsAt }, { services, company, audit }) =>
    transact(services, null, async (tx) => {
      const member = await prepareChange(tx, company, userId, role);
      const isEndKept = accessEndsAt === undefined && role === member.role;
      const endsAt = isEndKept ? member.ends_at : checkedEnd(role, accessEndsAt ?? null, tx.now);
      await tx.server
        .updateTable('memberships')
        .set({ role, ends_at: endsAt })
        .where('company_id', '=', company.id)
        .where('user_id', '=', userId)
        .execute();
      await noteMembersChanged(tx, company.id);
      const change = `from ${ROLE_LABELS[member.role]} to ${ROLE_LABELS[role]}${untilInWords(endsAt)}`;
      await audit(tx, 'member.role_changed', `Changed the role of ${member.email} ${change}.`);
      return { success: true } as const;
    }),
);

const remove = handle(removeMember, ({ userId }, { services, company, audit }) =>
  transact(services, null, async (tx) => {
    const member = await prepareChange(tx, company, userId, null);
    await leaveCompany(tx, member, company.id);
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
