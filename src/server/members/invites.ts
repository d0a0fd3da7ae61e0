import type { SentInvite } from '../../shared/contract/members.ts';
import { ROLE_LABELS, type Role } from '../../shared/domain/role.ts';
import { DAY } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { fullName, type User } from '../auth/accounts.ts';
import { digest, newToken } from '../auth/secrets.ts';
import { accessTo, type CompanyAccess } from '../companies/access.ts';
import type { Company } from '../companies/create.ts';
import { planOf, requireRoomFor } from '../companies/plans.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';
import { newId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { inviteMail } from '../mail/letters.ts';
import type { Services } from '../services.ts';
import { checkedEnd, untilInWords } from './access-end.ts';
import { readMembers } from './queries.ts';

const LIFETIME = 7 * DAY;

export interface NewInvite extends Row<'invites'> {
  token: string;
  companyName: string;
}

export async function createInvite(
  tx: Transaction,
  { email, role, accessEndsAt = null }: { email: string; role: Role; accessEndsAt?: string | null },
  { company, user, services }: { company: CompanyAccess; user: User; services: Services },
): Promise<NewInvite> {
  const db = scopeTo(tx.server, company.id);
  const endsAt = checkedEnd(role, accessEndsAt, tx.now);
  const members = await readMembers(tx.server, company.id);
  // As a member, one of the provider's staff would keep their access after it is removed.
  const staff = company.managedBy ? await readMembers(tx.server, company.managedBy.id) : [];
  if ([...members, ...staff].some((member) => member.email === email)) {
    const where = members.some((member) => member.email === email)
      ? company.name
      : company.managedBy?.name;
    throw new AppError('CONFLICT', `${email} is already a member of ${where}.`, { field: 'email' });
  }
  await db
    .updateTable('invites')
    .set({ status: 'replaced' })
    .where('email', '=', email)
    .where('status', '=', 'open')
    .execute();
  const open = await db
    .selectFrom('invites')
    .select('id')
    .where('status', '=', 'open')
    .where('expires_at', '>', tx.now)
    .execute();
  requireRoomFor('members', members.length + open.length, planOf(company, services.plans));
  const token = newToken();
  const invite: Row<'invites'> = {
    id: newId(),
    email,
    role,
    token_hash: digest(token),
    status: 'open',
    inviter_id: user.id,
    inviter_name: fullName(user),
    sent_at: tx.now,
    expires_at: Math.min(tx.now + LIFETIME, endsAt ?? Infinity),
    access_ends_at: endsAt,
  };
  await db.insertInto('invites').values(invite).execute();
  const actor = actorOf(user, (company.managedBy ?? company).name);
  await recordAudit(
    tx,
    company.id,
    actor,
    'member.invited',
    `Invited ${email} as ${ROLE_LABELS[role]}${untilInWords(endsAt)}.`,
  );
  return { ...invite, token, companyName: company.name };
}

/** Call once the invite is committed. A mailed link is not shown, so accepting it proves the email. */
export async function sendInvite(invite: NewInvite, services: Services): Promise<SentInvite> {
  const baseUrl = services.baseUrl();
  const url = `${baseUrl ?? ''}/invite/${invite.token}`;
  const letter = inviteMail({
    inviter: invite.inviter_name,
    company: invite.companyName,
    role: invite.role,
    url,
  });
  const mail =
    baseUrl === null
      ? { isSent: false, error: null }
      : await services.mailer.send(invite.email, letter);
  return {
    id: invite.id,
    link: mail.isSent ? null : url,
    expiresAt: isoTime(invite.expires_at),
    mail,
  };
}

const ENDINGS = {
  accepted: 'This invite was already used.',
  withdrawn: 'This invite was withdrawn.',
  replaced: 'A newer invite replaced this one.',
};

export async function requireOpenInvite(
  db: ServerDb,
  token: string,
  now: number,
): Promise<{ invite: Row<'invites'>; company: Company }> {
  const ended = (message: string, cure = 'Ask an admin of the company for a new one.'): AppError =>
    new AppError('EXPIRED', message, { cure });
  const { id, company_id } = await db
    .selectFrom('invites')
    .select(['id', 'company_id'])
    .where('token_hash', '=', digest(token))
    .executeTakeFirstOrThrow(() => ended('This invite link is not valid.'));
  const invite = await scopeTo(db, company_id)
    .selectFrom('invites')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  if (invite.status !== 'open') {
    throw ended(
      ENDINGS[invite.status],
      invite.status === 'accepted' ? 'Log in instead.' : undefined,
    );
  }
  if (invite.expires_at <= now) throw ended('This invite has expired.');
  // Or else a removed admin or provider could come back by a link that they had kept.
  const company = await accessTo(db, invite.inviter_id, company_id, now);
  if (company?.role !== 'ADMIN')
    throw ended('Whoever sent this invite is no longer an admin there.');
  return { invite, company };
}
