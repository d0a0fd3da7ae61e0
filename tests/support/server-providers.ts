import { pollNotifications } from '../../src/shared/contract/notifications.ts';
import { acceptProvider, inviteClient } from '../../src/shared/contract/providers.ts';
import type { Caller, TestServer } from './server.ts';

/** The admin of a new company that is an approved provider. */
export async function addProvider(server: TestServer) {
  const provider = await server.addUser();
  await server.services.database.write(null, (db) =>
    db
      .updateTable('companies')
      .set({ provider_application: 'approved' })
      .where('id', '=', provider.companyId)
      .execute(),
  );
  return provider;
}

/** Makes one admin's company a client of the other's. Returns the link's id. */
export async function becomeClient(client: Caller, provider: Caller) {
  const { inviteId } = await provider.call(inviteClient, { email: client.email });
  await client.call(acceptProvider, { inviteId });
  return inviteId;
}

/** The user's notifications, newest first. */
export async function inboxOf(caller: Pick<Caller, 'call'>, type?: string) {
  const { data } = await caller.call(pollNotifications, {});
  return data.filter(({ notification_type }) => (type ?? notification_type) === notification_type);
}
