import { markNotifications } from '../shared/contract/notifications.ts';
import type { CoreStatus, Destination } from '../shared/desktop-commands.ts';
import { isUnencrypted } from '../shared/domain/server-address.ts';
import { Refusal } from '../shared/refusal.ts';
import { createCalls, type Calls } from './calls.ts';
import type { CommandHandlers } from './commands.ts';
import { connectLocally, type Connection } from './connection.ts';
import type { EmbeddedServer } from './embedded-server.ts';
import { openAnnouncer } from './notifications/announcer.ts';
import type { Notice } from './notifications/notices.ts';
import type { News } from './notifications/poller.ts';
import { openPreferences, type PreferencesFile } from './preferences.ts';
import type { Send } from './send.ts';
import { connectToTeam, type TeamSettings } from './team/connect.ts';
import { requireServer } from './team/server.ts';

/** What the shell lends the core, which therefore runs in plain Node. */
export interface Host extends TeamSettings {
  secretStore: CoreStatus['secretStore'];
  startLocalServer: () => EmbeddedServer;
  showWindow: () => void;
  /** Says that the status has changed, or that a destination waits. */
  emit: (event: { type: 'status' } | { type: 'destination' }) => void;
  notify: (notice: Pick<Notice, 'title' | 'body'>, onClick: () => void) => void;
}

export interface Core {
  calls: Calls;
  send: Send;
  commands: Pick<
    CommandHandlers,
    'catchUp' | 'takeDestination' | 'setPreferences' | 'chooseServer'
  >;
  preferences: PreferencesFile;
  status: () => CoreStatus;
  /** Brings the window forward on this screen, after a sign-in if one is needed. */
  open: (destination: Destination) => void;
  catchUp: () => Promise<void>;
  stop: () => Promise<void>;
}

export async function startCore(host: Host): Promise<Core> {
  const preferences = await openPreferences(host.dataDir);
  let connection: Connection | undefined;
  let destination: Destination | null = null;
  let unread = 0;
  /** Rises at each sign-in and sign-out, after which an old notification leads nowhere. */
  let sitting = 0;
  let statusTimer: NodeJS.Timeout | undefined;

  function status(): CoreStatus {
    const { showsNotifications, quietHours } = preferences.get();
    return {
      secretStore: host.secretStore,
      preferences: { showsNotifications, quietHours },
      team: connection?.team() ?? null,
      unread,
    };
  }

  function onStatus(): void {
    statusTimer ??= setTimeout(() => {
      statusTimer = undefined;
      host.emit({ type: 'status' });
    }, host.pacing.betweenStatuses);
  }

  function open(next: Destination): void {
    destination = next;
    host.showWindow();
    host.emit({ type: 'destination' });
  }

  const announcer = await openAnnouncer({
    ...host,
    preferences: preferences.get,
    show({ title, body, destination: target, reads: notificationId }) {
      const shownIn = sitting;
      host.notify({ title, body }, () => {
        if (shownIn !== sitting) return host.showWindow();
        open(target);
        if (notificationId)
          void connection?.send(markNotifications, { notificationId, read: true }, {});
      });
    },
  });

  function onInbox(news: News | null): void {
    if (!news) sitting++;
    unread = news ? news.inbox.newCount + news.inbox.pushedCount : 0;
    announcer.hear(news);
    onStatus();
  }

  async function connect(): Promise<Connection> {
    const { server } = preferences.get();
    connection = await (server === null
      ? connectLocally(host.startLocalServer(), host, { onInbox })
      : connectToTeam(server, host, { onInbox, onStatus }));
    onStatus();
    return connection;
  }
  let current = connect();
  await current;

  const catchUp = async (): Promise<void> => (await current).catchUp();
  const send: Send = async (...call) => (await current).send(...call);

  return {
    send,
    calls: createCalls(send),
    commands: {
      catchUp,
      takeDestination() {
        const taken = destination;
        destination = null;
        return taken;
      },
      async setPreferences(changes) {
        const given = Object.entries(changes).filter(([, value]) => value !== undefined);
        await preferences.set({ ...preferences.get(), ...Object.fromEntries(given) });
        announcer.reconsider();
        onStatus();
      },
      async chooseServer({ address, allowsUnencrypted }) {
        if (address !== null && isUnencrypted(address) && !allowsUnencrypted) {
          throw new Refusal('INVALID_INPUT', `${address} is not encrypted.`, {
            cure: 'Use its https address, or confirm that you trust this network.',
          });
        }
        if (address !== null) await requireServer(host.fetch, address);
        await preferences.set({ ...preferences.get(), server: address });
        current = current.then(async (last) => {
          await last.close();
          destination = null;
          onInbox(null);
          return connect();
        });
        await current;
      },
    },
    preferences,
    status,
    open,
    catchUp,
    async stop() {
      announcer.stop();
      await (await current).close();
      clearTimeout(statusTimer);
    },
  };
}
