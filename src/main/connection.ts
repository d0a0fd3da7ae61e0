import type { TeamStatus } from '../shared/desktop-commands.ts';
import type { EmbeddedServer } from './embedded-server.ts';
import { startPoller, type PollerListeners } from './notifications/poller.ts';
import type { Pacing } from './pacing.ts';
import type { SecretStore } from './secrets/stores.ts';
import { sendAsUser, type Send } from './send.ts';
import { restoreSession } from './session.ts';

/** The app's tie to one server. Each has its own token, so that none can go to another. */
export interface Connection {
  send: Send;
  team: () => TeamStatus | null;
  /** After sleep or a change of network, when a waiting request would never be answered. */
  catchUp: () => Promise<void>;
  close: () => Promise<void>;
}

export async function connectLocally(
  server: EmbeddedServer,
  { store, pacing }: { store: SecretStore; pacing: Pacing },
  listeners: PollerListeners,
): Promise<Connection> {
  const session = await restoreSession(store);
  const send = sendAsUser(server.transport, session);
  const poller = startPoller(send, session, pacing, listeners);
  return {
    send,
    team: () => null,
    catchUp: async () => poller.restart(),
    async close() {
      poller.stop();
      await server.stop();
    },
  };
}
