import { setImmediate as nextTurn } from 'node:timers/promises';
import { ROUTES } from '../../shared/contract/routes.ts';
import { listRevisions, type Manifest } from '../../shared/contract/sync.ts';
import type { TeamStatus } from '../../shared/desktop-commands.ts';
import { isPart, PART_EXTENSION, type Part } from '../../shared/offline/part.ts';
import { ask, type Send } from '../send.ts';
import { keyOf, unzip, type Documents, type Place } from './documents.ts';
import { readOwn, writeOwn } from './own-documents.ts';

export const MOST_CACHE_BYTES = 512 * 2 ** 20;
/** Chromium opens six connections to a server, and the window needs the rest. */
const FETCHED_AT_ONCE = 2;
const PARTS = new Map(ROUTES.filter(isPart).map((part) => [part.name, part]));

export type SyncState = Pick<TeamStatus, 'syncedAt' | 'progress' | 'bytes' | 'problem'>;

interface Wanted {
  place: Place;
  part: Part;
  revision: string;
  companyName: string;
}

interface SyncSetup {
  documents: Documents;
  send: Send;
  isOffline: () => boolean;
  report: (state: Partial<SyncState>) => void;
  mostBytes: number;
}

/** Makes a function that brings the copy up to date. Once aborted, it writes nothing more. */
export function createSync(setup: SyncSetup): (signal: AbortSignal) => Promise<void> {
  const { documents, send, isOffline, report, mostBytes } = setup;
  /** The sizes of the revisions that did not fit, so that they are not fetched in vain. */
  const tooLarge = new Map<string, number>();
  let sizes = new Map<string, number>();
  const usedBytes = (): number => sizes.values().reduce((sum, bytes) => sum + bytes, 0);

  /** Deletes what the user may no longer keep, and lists what is missing, old or damaged. */
  async function reconcile(manifest: Manifest, signal: AbortSignal): Promise<Wanted[]> {
    const wanted = wantedBy(manifest);
    const keys = new Set(wanted.map(({ place }) => keyOf(place)));
    const isKept = (place: Place): boolean =>
      keys.has(keyOf(place)) || (place.company === '' && place.user === manifest.member.userId);
    documents.remove(documents.list().filter((entry) => !isKept(entry)));

    const held = new Map(documents.list().map((entry) => [keyOf(entry), entry]));
    sizes = new Map([...held].map(([key, { bytes }]) => [key, bytes]));
    const outdated = [];
    for (const each of wanted) {
      await nextTurn(undefined, { signal });
      const isCurrent = held.get(keyOf(each.place))?.revision === each.revision;
      if (!isCurrent || !documents.isIntact(each.place)) outdated.push(each);
    }
    return outdated;
  }

  /** False if there is no room for it. Throws if it could not be had. */
  async function fetchPart(
    { place, part, revision }: Wanted,
    signal: AbortSignal,
  ): Promise<boolean> {
    const key = keyOf(place);
    const fits = (bytes: number): boolean =>
      usedBytes() - (sizes.get(key) ?? 0) + bytes <= mostBytes;
    if (!fits(tooLarge.get(key + revision) ?? 0)) return false;
    const outcome = await ask(send, part, {}, { companyId: place.company, signal });
    if (!outcome.ok) throw new Error(outcome.error.message);
    const { fileName, content } = outcome.value;
    // A hotel's sign-in page, say, must not replace a good copy.
    await unzip(content);
    signal.throwIfAborted();
    if (fits(content.length)) {
      documents.write(place, fileName.replace(PART_EXTENSION, ''), content);
      sizes.set(key, content.length);
      return true;
    }
    tooLarge.set(key + revision, content.length);
    // The older copy would pass for a current one.
    documents.remove([place]);
    sizes.delete(key);
    return false;
  }

  async function fetchAll(
    outdated: readonly Wanted[],
    signal: AbortSignal,
  ): Promise<{ isCurrent: boolean; problem: string | null }> {
    const result = { isCurrent: true, problem: null as string | null };
    const queue = outdated.values();
    let done = 0;
    async function work(): Promise<void> {
      for (const each of queue) {
        if (signal.aborted || isOffline()) return void (result.isCurrent = false);
        report({ progress: { done: done++, total: outdated.length }, bytes: usedBytes() });
        try {
          if (await fetchPart(each, signal)) continue;
          result.problem ??= `The copy is full, so some of ${each.companyName} is left out.`;
        } catch (error) {
          result.isCurrent = false;
          if (isOffline() || !(error instanceof Error)) continue;
          result.problem = `Some of ${each.companyName} could not be copied: ${error.message}`;
        }
      }
    }
    await Promise.all(Array.from({ length: FETCHED_AT_ONCE }, work));
    return result;
  }

  return async (signal) => {
    const startedAt = Date.now();
    const outcome = await ask(send, listRevisions, {}, { signal });
    const before = (await readOwn(documents, 'session'))?.syncedAt ?? null;
    signal.throwIfAborted();
    if (!outcome.ok) {
      const { code, message } = outcome.error;
      const problem = code === 'NOT_FOUND' ? 'This server is too old for offline review.' : message;
      return report({ problem: isOffline() ? null : problem, progress: null });
    }
    const manifest = outcome.value;
    const user = manifest.member.userId;
    // First, so that a lost company is out of reach even if the rest is cut short.
    writeOwn(documents, user, 'session', { ...manifest, syncedAt: before });
    const { isCurrent, problem } = await fetchAll(await reconcile(manifest, signal), signal);
    signal.throwIfAborted();
    const syncedAt = isCurrent ? startedAt : before;
    writeOwn(documents, user, 'session', { ...manifest, syncedAt });
    report({ syncedAt, problem, progress: null, bytes: usedBytes() });
  };
}

/** The user's own companies come first. A part that only a newer app knows is passed over. */
function wantedBy({ member, companies }: Manifest): Wanted[] {
  return companies
    .toSorted((a, b) => Number(a.company.managedBy !== null) - Number(b.company.managedBy !== null))
    .flatMap(({ company, revisions }) =>
      Object.entries(revisions).flatMap(([name, revision]) => {
        const part = PARTS.get(name);
        const place = { user: member.userId, company: company.id, part: name };
        return part === undefined ? [] : { place, part, revision, companyName: company.name };
      }),
    );
}
