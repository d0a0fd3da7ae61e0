import { z } from 'zod';
import type { Preferences } from '../../shared/desktop-commands.ts';
import { isQuiet } from '../../shared/domain/quiet-hours.ts';
import { openJsonFile } from '../json-file.ts';
import { startLoop } from '../loop.ts';
import type { Pacing } from '../pacing.ts';
import { noticesOf, type Notice } from './notices.ts';
import type { News } from './poller.ts';

export interface Announcer {
  /** Null when nobody is signed in. */
  hear: (news: News | null) => void;
  /** After a change of preferences. */
  reconsider: () => void;
  stop: () => void;
}

interface AnnouncerSetup {
  dataDir: string;
  pacing: Pacing;
  now: () => number;
  preferences: () => Preferences;
  show: (notice: Notice) => void;
}

/** Well over the 200 of an inbox, where an older one can come back into view. */
const IDS_KEPT = 1000;

/**
 * Shows each unread notification once on this computer. It keeps its own record, by user, since
 * PUSHED only means that some window or browser has slid the notification in.
 */
export async function openAnnouncer(setup: AnnouncerSetup): Promise<Announcer> {
  const { pacing, now, preferences, show } = setup;
  const schema = z.record(z.string(), z.array(z.string()));
  const record = await openJsonFile(setup.dataDir, 'notified.json', schema);
  let latest: News | null = null;
  let shownAt = -Infinity;

  function remember(userId: string, ids: readonly string[]): Promise<void> {
    const all = [...ids, ...(record.get()[userId] ?? [])].slice(0, IDS_KEPT);
    return record.set({ ...record.get(), [userId]: all }).catch(console.error);
  }

  const loop = startLoop(async (signal) => {
    if (!latest) return Infinity;
    const { member, inbox } = latest;
    const handled = new Set(record.get()[member.userId]);
    const fresh = inbox.data.filter(({ id, status }) => status !== 'READ' && !handled.has(id));
    if (fresh.length === 0) return Infinity;
    const { showsNotifications, quietHours } = preferences();
    if (showsNotifications) {
      if (quietHours && isQuiet(quietHours, new Date(now()))) return pacing.burst;
      const left = shownAt + pacing.burst - now();
      if (left > 0 && left <= pacing.burst) return left;
    }
    // First, so that a crash cannot show one twice. The inbox is the record.
    await remember(
      member.userId,
      fresh.map(({ id }) => id),
    );
    if (!showsNotifications || signal.aborted) return Infinity;
    shownAt = now();
    for (const notice of noticesOf(fresh, member.isAdminRole)) show(notice);
    return Infinity;
  });

  return {
    hear(news) {
      latest = news;
      if (!news) return loop.restart();
      // What a user has been told before they first use this computer is not news.
      if (!Object.hasOwn(record.get(), news.member.userId)) {
        const told = news.inbox.data.filter(({ status }) => status !== 'NEW');
        void remember(
          news.member.userId,
          told.map(({ id }) => id),
        );
      }
      loop.runWithin(0);
    },
    reconsider: () => loop.runWithin(0),
    stop: loop.stop,
  };
}
