import { useRef } from 'react';
import { useStore, type StoreApi } from 'zustand';
import {
  answerChecklistItem,
  getChecklist,
  listChecklists,
  type ChecklistItem,
} from '../../../shared/contract/checklists.ts';
import { routeKey, type RouteOutput } from '../../../shared/contract/route.ts';
import { ACCOUNT_READS } from '../../api/accounts.ts';
import { call } from '../../api/call.ts';
import { refresh } from '../../api/company-data.ts';
import { FINDING_READS } from '../../api/opportunities.ts';
import { queryClient } from '../../api/query-client.ts';
import { useSession } from '../../api/session.ts';
import { useNotify } from '../../components/use-notify.tsx';
import { createDraft, type Changes, type Draft } from './draft.ts';

export interface ItemAddress {
  integrationId: string;
  ruleCode: string;
}

/** Every read that launching, answering or deleting a checklist changes, but for its own items. */
export const CHECKLIST_READS = [listChecklists, ...ACCOUNT_READS, ...FINDING_READS];

const PAUSE_IN_TYPING = 700;

const drafts = new Map<string, StoreApi<Draft>>();

async function send(companyId: string, address: ItemAddress, changes: Changes): Promise<void> {
  const saved = await call(answerChecklistItem, { ...address, ...changes }, { companyId });
  const queryKey = [companyId, routeKey(getChecklist)];
  const withSaved = (item: ChecklistItem): ChecklistItem =>
    item.ruleCode === saved.ruleCode ? saved : item;
  // A read that began before the save would bring the old text back.
  await queryClient.cancelQueries({ queryKey, predicate: ({ state }) => state.data !== undefined });
  queryClient.setQueriesData<RouteOutput<typeof getChecklist>>({ queryKey }, (old) =>
    old?.data.integrationId === address.integrationId
      ? { data: { ...old.data, items: old.data.items.map(withSaved) } }
      : old,
  );
  if (changes.answer !== undefined) void refresh(companyId, CHECKLIST_READS);
}

/** An answer is saved at once, and text at the next pause, even if the page has been left by then. */
export function useDraft(address: ItemAddress): Omit<Draft, 'save'> & { save: () => void } {
  const { company, member } = useSession();
  const { notify } = useNotify();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const key = `parapet-unsaved ${member.userId} ${address.integrationId} ${address.ruleCode}`;
  const store =
    drafts.get(key) ??
    createDraft(key, localStorage, (changes) => send(company.id, address, changes));
  drafts.set(key, store);
  const draft = useStore(store);

  async function save(): Promise<void> {
    clearTimeout(timer.current);
    const error = await draft.save();
    if (error) notify('error', 'A checklist item was not saved.', error.message);
  }

  return {
    ...draft,
    save: () => void save(),
    edit(changes) {
      draft.edit(changes);
      clearTimeout(timer.current);
      if (changes.answer === undefined)
        timer.current = setTimeout(() => void save(), PAUSE_IN_TYPING);
      else void save();
    },
  };
}
