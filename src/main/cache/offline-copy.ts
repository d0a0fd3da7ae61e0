import type { TeamStatus } from '../../shared/desktop-commands.ts';
import { errorMessage } from '../../shared/error-message.ts';
import { startLoop, type Loop } from '../loop.ts';
import type { Pacing } from '../pacing.ts';
import type { Send } from '../send.ts';
import type { Session } from '../session.ts';
import { answerFromCache } from './answers.ts';
import { openDocuments } from './documents.ts';
import { readOwn, writeOwn, type Inbox } from './own-documents.ts';
import { createSync, MOST_CACHE_BYTES, type SyncState } from './sync.ts';

export interface CopySettings {
  dataDir: string;
  vaultKey: Uint8Array;
  pacing: Pacing;
  now: () => number;
  mostCacheBytes?: number;
}

/** What a team server shows the user, kept on this computer and up to date. */
export interface OfflineCopy {
  answer: Send;
  state: () => SyncState;
  sync: Pick<Loop, 'runWithin' | 'restart'>;
  keepInbox: (userId: string, inbox: Inbox) => void;
  forgetCompany: (companyId: string) => void;
  close: () => void;
}

interface Server extends Pick<TeamStatus, 'origin'> {
  session: Session;
  send: Send;
  isOffline: () => boolean;
}

const EMPTY: SyncState = { syncedAt: null, progress: null, bytes: 0, problem: null };

export async function openOfflineCopy(
  settings: CopySettings,
  { origin, session, send, isOffline }: Server,
  onChange: () => void,
): Promise<OfflineCopy> {
  const { pacing, mostCacheBytes: mostBytes = MOST_CACHE_BYTES } = settings;
  let state = EMPTY;
  let loop: Loop | undefined;
  function report(changes: Partial<SyncState>): void {
    state = { ...state, ...changes };
    onChange();
  }
  /** The app works without its copy, so a fault here is only shown. */
  function complain(error: unknown): void {
    report({ progress: null, problem: `The copy cannot be kept: ${errorMessage(error)}` });
  }
  function attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      complain(error);
    }
  }

  const documents = openDocuments(settings, origin, () => loop?.runWithin(pacing.syncAfterChange));
  if (session.token() === null) attempt(documents.wipe);
  else await restoreState().catch(complain);

  async function restoreState(): Promise<void> {
    const syncedAt = (await readOwn(documents, 'session'))?.syncedAt ?? null;
    report({ syncedAt, bytes: documents.list().reduce((sum, { bytes }) => sum + bytes, 0) });
  }

  const syncOnce = createSync({ documents, send, isOffline, report, mostBytes });
  const sync = startLoop(async (signal) => {
    if (session.token() === null) return Infinity;
    await syncOnce(signal).catch((error: unknown) => signal.aborted || complain(error));
    return pacing.betweenSyncs;
  });
  loop = sync;
  session.onChange(() => {
    sync.restart();
    report(EMPTY);
    attempt(documents.wipe);
  });

  return {
    answer: answerFromCache(documents, settings.now),
    state: () => state,
    sync,
    keepInbox: (userId, inbox) => attempt(() => writeOwn(documents, userId, 'inbox', inbox)),
    forgetCompany(companyId) {
      sync.restart();
      const isLost = ({ company }: { company: string }): boolean => company === companyId;
      attempt(() => documents.remove(documents.list().filter(isLost)));
    },
    close() {
      sync.stop();
      documents.close();
    },
  };
}
