import {
  acceptProvider,
  declineProvider,
  inviteClient,
  listProviderInvites,
  resendClientInvite,
} from '../../shared/contract/providers.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { adminIdsOf } from '../companies/access.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import { providerInviteMail } from '../mail/letters.ts';
import { readMembers } from '../members/queries.ts';
import { markAnswered, notify, withdraw } from '../notifications/notify.ts';
import { inheritRuleSettings } from '../rule-settings/inherit.ts';
import { requireProvider, requireRoomForClient } from './clients.ts';
import {
  deliverInvite,
  INVITE_LIFETIME,
  readLinks,
  unansweredNotices,
  type Link,
} from './invites.ts';

type InviteView = RouteOutput<typeof listProviderInvites>['sent'][number];

const list = handle(listProviderInvites, (_input, { services, company, user }) =>
  services.database.read(async (db) => {
    const sent = await readLinks(db, { provider_id: company.id });
    const asking = company.is_sample
      ? []
      : await readLinks(db, { email: user.email ?? '', status: 'pending' });
    const managing = await readLinks(db, { client_id: company.id, status: 'accepted' });
    return {
      sent: sent.filter(({ status }) => status !== 'accepted').map(inviteView),
      received: [
        ...asking.filter(({ provider_id }) => provider_id !== company.id),
        ...managing,
      ].map(inviteView),
    };
  }),
);

const invite = handle(inviteClient, ({ email }, context) => send(async () => email, context));

const resend = handle(resendClientInvite, ({ inviteId }, context) =>
  send(async ({ server }) => {
    const [link] = await readLinks(server, { id: inviteId, provider_id: context.company.id });
    if (!link) throw new AppError('NOT_FOUND', 'There is no such invite.');
    if (link.status === 'accepted')
      throw new AppError('CONFLICT', 'This invite was already accepted.');
    return link.email;
  }, context),
);

const accept = handle(acceptProvider, ({ inviteId }, context) => answer(inviteId, true, context));

const decline = handle(declineProvider, ({ inviteId }, context) =>
  answer(inviteId, false, context),
);

export const clientInviteHandlers = [list, invite, resend, accept, decline];

function inviteView({ id, providerName, email, status, sent_at }: Link): InviteView {
  const expiresAt = isoTime(status === 'pending' ? sent_at + INVITE_LIFETIME : null);
  return { id, providerName, email, status, sentAt: isoTime(sent_at), expiresAt };
}

/** The answer is the same whether or not the email has an account here. */
async function send(
  recipient: (tx: Transaction) => Promise<string>,
  context: CompanyContext,
): Promise<RouteOutput<typeof inviteClient>> {
  const { services, company, audit } = context;
  requireProvider(company);
  const link = await transact(services, null, async (tx) => {
    const email = await recipient(tx);
    if ((await readMembers(tx.server, company.id)).some((member) => member.email === email)) {
      throw new AppError('CONFLICT', `${email} is a member of your own company.`, {
        field: 'email',
      });
    }
    const [earlier] = await readLinks(tx.server, { provider_id: company.id, email });
    if (earlier?.status === 'accepted') {
      throw new AppError('CONFLICT', `${email} has already accepted your invite.`, {
        field: 'email',
      });
    }
    if (earlier) await withdraw(tx, await unansweredNotices(tx, earlier));
    if (earlier)
      await tx.server.deleteFrom('provider_links').where('id', '=', earlier.id).execute();
    await requireRoomForClient(tx, context);
    const row = {
      id: earlier?.id ?? newId(),
      provider_id: company.id,
      client_id: null,
      email,
      status: 'pending',
      sent_at: tx.now,
    } as const;
    await tx.server.insertInto('provider_links').values(row).execute();
    await deliverInvite(tx, { ...row, providerName: company.name });
    await audit(tx, 'client.invited', `Invited ${email} to become a client.`);
    return row;
  });
  const mail = await services.mailer.send(
    link.email,
    providerInviteMail(company.name, services.baseUrl()),
  );
  return { inviteId: link.id, mail };
}

function answer(
  inviteId: string,
  isAccepted: boolean,
  context: CompanyContext,
): Promise<{ success: true }> {
  const { services, company, user, audit } = context;
  return transact(services, null, async (tx) => {
    const link = await requireAnswerable(tx, inviteId, isAccepted, context);
    await tx.server
      .updateTable('provider_links')
      .set(isAccepted ? { status: 'accepted', client_id: company.id } : { status: 'declined' })
      .where('id', '=', link.id)
      .execute();
    await markAnswered(tx, await unansweredNotices(tx, link), isAccepted);
    const verb = isAccepted ? 'accepted' : 'declined';
    // A company that says no does not owe the provider its name.
    const who = isAccepted ? company.name : link.email;
    await notify(tx, await adminIdsOf(tx.server, link.provider_id), {
      type: isAccepted
        ? 'PROVIDER_INVITATION_ACCEPT_TO_PROVIDER'
        : 'PROVIDER_INVITATION_DECLINE_TO_PROVIDER',
      companyId: link.provider_id,
      message: `${who} ${verb} your invite to become a client.`,
      data: { invite_id: link.id, email: link.email },
    });
    await audit(
      tx,
      `provider.${verb}`,
      `${isAccepted ? 'Accepted' : 'Declined'} ${link.providerName} as a provider.`,
    );
    if (isAccepted) {
      await inheritRuleSettings(tx, company.id);
      await recordAudit(
        tx,
        link.provider_id,
        actorOf(user, company.name),
        'client.joined',
        `${who} became a client.`,
      );
    }
    return { success: true } as const;
  });
}

async function requireAnswerable(
  { server, now }: Transaction,
  inviteId: string,
  isAccepted: boolean,
  { company, user }: CompanyContext,
): Promise<Link> {
  const [link] = await readLinks(server, { id: inviteId, email: user.email ?? '' });
  if (!link || link.provider_id === company.id) {
    throw new AppError('NOT_FOUND', 'This invite was withdrawn, or is not for you.');
  }
  if (link.status !== 'pending')
    throw new AppError('CONFLICT', `This invite was already ${link.status}.`);
  if (!isAccepted) return link;
  if (link.sent_at + INVITE_LIFETIME <= now) {
    throw new AppError('EXPIRED', 'This invite has expired.', {
      cure: `Ask ${link.providerName} to send it again.`,
    });
  }
  if (
    (await readLinks(server, { provider_id: link.provider_id, client_id: company.id })).length > 0
  ) {
    throw new AppError('CONFLICT', `${link.providerName} already manages ${company.name}.`);
  }
  return link;
}
