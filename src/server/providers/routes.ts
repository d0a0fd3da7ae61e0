import {
  applyAsProvider,
  createClient,
  endManagement,
  enterClient,
  exitClient,
} from '../../shared/contract/providers.ts';
import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { updateUser, userById, type User } from '../auth/accounts.ts';
import { accessTo, adminIdsOf } from '../companies/access.ts';
import { transact, type Transaction } from '../db/transaction.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import { sendInvite } from '../members/invites.ts';
import { readMembers } from '../members/queries.ts';
import { findNotifications, withdraw } from '../notifications/notify.ts';
import { decideApplication } from '../operator/decisions.ts';
import { inheritRuleSettings } from '../rule-settings/inherit.ts';
import { addClients } from './clients.ts';
import { readLinks, unansweredNotices, type Link } from './invites.ts';

const apply = handle(applyAsProvider, ({ note }, { services, company, user, audit }) =>
  transact(services, null, async (tx) => {
    if (company.provider_application === 'approved') return { status: 'approved' } as const;
    await tx.server
      .updateTable('companies')
      .set({ provider_application: 'pending', application_note: note ?? '' })
      .where('id', '=', company.id)
      .execute();
    await audit(tx, 'provider.applied', 'Applied to become a service provider.');
    const isOwnComputer = services.isLocal && !services.isShared;
    // A denial stands until the operator lifts it, even there.
    if (!user.is_operator && (!isOwnComputer || company.provider_application !== null)) {
      return { status: 'pending' } as const;
    }
    await decideApplication(tx, company.id, true, actorOf(user));
    return { status: 'approved' } as const;
  }),
);

const create = handle(createClient, async (input, context) => {
  const [added] = await transact(context.services, null, (tx) => addClients(tx, [input], context));
  if (!added) throw new Error('No client was added.');
  return {
    companyId: added.client.id,
    adminInvite: added.invite && (await sendInvite(added.invite, context.services)),
  };
});

const end = handle(endManagement, async ({ inviteId, deleteCompany }, context) => {
  const { services, company, audit } = context;
  await transact(services, null, async (tx) => {
    const [link] = await readLinks(tx.server, { id: inviteId });
    if (!link || ![link.provider_id, link.client_id].includes(company.id)) {
      throw new AppError('NOT_FOUND', 'This invite or client was already removed.');
    }
    await tx.server.deleteFrom('provider_links').where('id', '=', link.id).execute();
    if (link.client_id !== null)
      return separate(tx, link, link.client_id, deleteCompany === true, context);
    await withdraw(tx, await unansweredNotices(tx, link));
    return audit(tx, 'client.invite_withdrawn', `Withdrew the invite to ${link.email}.`);
  });
  services.jobs.wake();
  return { success: true } as const;
});

const enter = handle(enterClient, (_input, { services, company, user, audit }) =>
  transact(services, null, async (tx) => {
    await leaveClient(tx, user);
    if (company.managedBy) {
      await updateUser(tx, user.id, { entered_client_id: company.id });
      await audit(tx, 'company_mode.entered', 'Entered the company as its provider.');
    }
    return { success: true } as const;
  }),
);

const exit = handle(exitClient, async (_input, { services, user }) => {
  await transact(services, null, (tx) => leaveClient(tx, user));
  return { success: true } as const;
});

export const providerHandlers = [apply, create, end, enter, exit];

async function leaveClient(tx: Transaction, user: User): Promise<void> {
  const { entered_client_id: id } = await userById(tx.server, user.id);
  if (id === null) return;
  await updateUser(tx, user.id, { entered_client_id: null });
  const provider = (await accessTo(tx.server, user.id, id, tx.now))?.managedBy;
  if (provider)
    await recordAudit(
      tx,
      id,
      actorOf(user, provider.name),
      'company_mode.left',
      'Left company mode.',
    );
}

/** The link is already gone, which alone ends the access. This tidies up after it. */
async function separate(
  tx: Transaction,
  link: Link,
  clientId: string,
  mayDelete: boolean,
  { user, company }: CompanyContext,
): Promise<void> {
  const { server } = tx;
  const client = await server
    .selectFrom('companies')
    .select('name')
    .where('id', '=', clientId)
    .executeTakeFirstOrThrow();
  await inheritRuleSettings(tx, clientId);
  const members = await readMembers(server, clientId);
  const actor = actorOf(user, company.name);
  const detail = `${link.providerName} no longer manages ${client.name}.`;
  await recordAudit(tx, link.provider_id, actor, 'client.removed', detail);
  const staff = new Set(await adminIdsOf(server, link.provider_id));
  for (const id of staff) tx.notified.add(id);
  for (const { id } of members) staff.delete(id);
  await withdraw(
    tx,
    (await findNotifications(tx, { company_id: clientId })).filter(({ user_id }) =>
      staff.has(user_id),
    ),
  );
  if (members.some(({ role }) => role === 'ADMIN')) {
    return recordAudit(tx, clientId, actor, 'provider.removed', detail);
  }
  if (members.length > 0) {
    throw new AppError('CONFLICT', `${client.name} would be left with members and no admin.`, {
      cure: 'Make one of them an admin, or remove them, first.',
    });
  }
  if (!mayDelete) {
    throw new AppError(
      'CONFLICT',
      `${client.name} has no members, so removing it deletes all its data.`,
      {
        cure: 'Confirm that, or first invite an admin to take it over.',
        field: 'deleteCompany',
      },
    );
  }
  await server.deleteFrom('companies').where('id', '=', clientId).execute();
}
