import { createStore, type StoreApi } from 'zustand';
import { answerChecklistItem } from '../../../shared/contract/checklists.ts';
import type { Answer } from '../../../shared/domain/checklist.ts';

export interface Changes {
  answer?: Answer | null;
  note?: string;
  evidence?: string;
}

export interface Draft {
  /** What the server has not confirmed yet. */
  changes: Changes;
  /** Why the last save failed, until one succeeds. */
  error: Error | null;
  isSending: boolean;
  edit: (changes: Changes) => void;
  /** Sends what is unsaved without waiting for a pause. Resolves to the error, if it is a new one. */
  save: () => Promise<Error | undefined>;
  discard: () => void;
}

type Keeper = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

const keptChanges = answerChecklistItem.input.pick({ answer: true, note: true, evidence: true });

export function hasAny(changes: Changes): boolean {
  return Object.keys(changes).length > 0;
}

function recover(keeper: Keeper, key: string): Changes {
  try {
    return keptChanges.parse(JSON.parse(keeper.getItem(key) ?? '{}'));
  } catch {
    // What cannot be read back cannot be offered again.
    return {};
  }
}

/**
 * One item's unsaved changes. They outlive the page, and go out one request at a time, so that a
 * slow save never lands after a later one.
 */
export function createDraft(
  key: string,
  keeper: Keeper,
  send: (changes: Changes) => Promise<void>,
): StoreApi<Draft> {
  const recovered = recover(keeper, key);
  const store = createStore<Draft>((set, get) => ({
    changes: recovered,
    // Not sent unasked: a colleague may have changed the item since.
    error: hasAny(recovered) ? new Error('The page was closed before saving ended.') : null,
    isSending: false,
    edit: (changes) => set({ changes: { ...get().changes, ...changes } }),
    discard: () => set({ changes: {}, error: null }),
    async save() {
      if (get().isSending) return undefined;
      set({ isSending: true });
      try {
        while (hasAny(get().changes)) {
          const sent = get().changes;
          await send(sent);
          const newer = Object.entries(get().changes).filter(
            ([field, value]) => sent[field as keyof Changes] !== value,
          );
          set({ changes: Object.fromEntries(newer), error: null });
        }
        return undefined;
      } catch (thrown) {
        const error = thrown instanceof Error ? thrown : new Error(String(thrown));
        const isNew = get().error === null;
        set({ error });
        return isNew ? error : undefined;
      } finally {
        set({ isSending: false });
      }
    },
  }));
  store.subscribe(({ changes }) => {
    if (hasAny(changes)) keeper.setItem(key, JSON.stringify(changes));
    else keeper.removeItem(key);
  });
  return store;
}
