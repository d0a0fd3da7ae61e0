import type { Outcome } from '../../shared/contract/errors.ts';
import { markNotifications } from '../../shared/contract/notifications.ts';
import { refusal } from '../../shared/refusal.ts';
import { isCached } from '../cache/answers.ts';
import { openOfflineCopy, type CopySettings } from '../cache/offline-copy.ts';
import type { Connection } from '../connection.ts';
import { startPoller, type PollerListeners } from '../notifications/poller.ts';
import type { SecretStore } from '../secrets/stores.ts';
import { sendAsUser, type Send } from '../send.ts';
import { restoreSession } from '../session.ts';
import { watchReachability } from './reachability.ts';
import { teamTransport, type Fetch } from './server.ts';

export interface TeamSettings extends CopySettings {
  store: SecretStore;
  fetch: Fetch;
}

/** The copy may hold more than the user's role or plan now allows. */
const LESS_ACCESS = ['FORBIDDEN', 'PLAN_EXCLUDES'];

/** Calls go to the server while it answers, and to the offline copy while it does not. */
export async function connectToTeam(
  origin: string,
  settings: TeamSettings,
  listeners: PollerListeners & { onStatus: () => void },
): Promise<Connection> {
  const { pacing } = settings;
  const session = await restoreSession(settings.store, origin);
  const transport = teamTransport(settings.fetch, origin);
  const reach = watchReachability(transport, pacing, () => {
    listeners.onStatus();
    if (!reach.isOffline()) resume();
  });
  const { isOffline } = reach;
  const online = reach.guard(sendAsUser(transport, session));
  const server = { origin, session, send: online, isOffline };
  const copy = await openOfflineCopy(settings, server, listeners.onStatus);
  const poller = startPoller(online, session, pacing, {
    ...listeners,
    onInbox(news) {
      listeners.onInbox(news);
      if (news) copy.keepInbox(news.member.userId, news.inbox);
      // The server also wakes a poll when the user's access changes.
      if (news?.inbox.hasChanged) copy.sync.runWithin(pacing.syncAfterChange);
    },
  });

  function resume(): void {
    poller.restart();
    copy.sync.restart();
  }

  const offline: Send = async (route, input, { companyId, signal }) => {
    if (session.token() === null) return refusal('UNAUTHENTICATED', 'Please log in.');
    const wakers = [reach.untilChange(), ...(signal ? [signal] : [])];
    return copy.answer(route, input, { companyId, signal: AbortSignal.any(wakers) });
  };

  /** The user is signed out here whether or not the server hears of it. */
  const signOut: Send = async (...call) => {
    const outcome = isOffline() ? undefined : await online(...call);
    if (session.token() !== null) await session.setToken(null);
    return outcome?.ok ? outcome : { ok: true, value: { success: true } };
  };

  function learnFrom(
    outcome: Outcome<unknown>,
    ...[route, input, options]: Parameters<Send>
  ): void {
    const code = outcome.ok ? '' : outcome.error.code;
    const companyId = input.companyId ?? options.companyId;
    const hasWritten = outcome.ok && route.method !== 'GET' && route !== markNotifications;
    if (code === 'NO_COMPANY_ACCESS' && typeof companyId === 'string' && companyId !== '') {
      copy.forgetCompany(companyId);
    } else if (hasWritten || LESS_ACCESS.includes(code)) {
      copy.sync.runWithin(pacing.syncAfterChange);
    }
  }

  return {
    async send(...call) {
      const [route] = call;
      if (route.session === 'closes') return signOut(...call);
      if (isOffline() && isCached(route)) return offline(...call);
      const outcome = await online(...call);
      if (!outcome.ok && isOffline() && isCached(route)) return offline(...call);
      learnFrom(outcome, ...call);
      return outcome;
    },
    team: () => ({ origin, isOffline: isOffline(), ...copy.state() }),
    async catchUp() {
      if (await reach.check()) resume();
    },
    async close() {
      poller.stop();
      copy.close();
    },
  };
}
