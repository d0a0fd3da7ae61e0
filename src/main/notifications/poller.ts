import { getMember } from '../../shared/contract/auth.ts';
import type { Member } from '../../shared/contract/member.ts';
import { pollNotifications } from '../../shared/contract/notifications.ts';
import type { Inbox } from '../cache/own-documents.ts';
import { startLoop, type Loop } from '../loop.ts';
import type { Pacing } from '../pacing.ts';
import { ask, type Send } from '../send.ts';
import type { Session } from '../session.ts';

export interface News {
  member: Member;
  inbox: Inbox;
}

export interface PollerListeners {
  /** After every poll that was answered, and with null on signing in or out. */
  onInbox: (news: News | null) => void;
}

/** Keeps one long poll open for the user's inbox, which spans all their companies. */
export function startPoller(
  send: Send,
  session: Session,
  pacing: Pacing,
  { onInbox }: PollerListeners,
): Pick<Loop, 'restart' | 'stop'> {
  let last: News | undefined;
  let failures = 0;

  async function poll(signal: AbortSignal): Promise<News | undefined> {
    const who = last
      ? { ok: true as const, value: last.member }
      : await ask(send, getMember, {}, { signal });
    if (!who.ok) return undefined;
    // Without counts it answers at once.
    const { readCount, pushedCount, newCount } = last?.inbox ?? {};
    const known = { readCount, pushedCount, newCount };
    const outcome = await ask(send, pollNotifications, known, { signal });
    return outcome.ok ? { member: who.value, inbox: outcome.value } : undefined;
  }

  const loop = startLoop(async (signal) => {
    if (session.token() === null) return Infinity;
    const news = await poll(signal);
    signal.throwIfAborted();
    last = news;
    if (!news) return Math.min(pacing.firstRetry * 2 ** failures++, pacing.longestRetry);
    failures = 0;
    onInbox(news);
    return pacing.betweenPolls;
  });

  function restart(): void {
    last = undefined;
    failures = 0;
    loop.restart();
  }
  session.onChange(() => {
    restart();
    onInbox(null);
  });
  return { restart, stop: loop.stop };
}
