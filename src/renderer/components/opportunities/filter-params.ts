import {
  FILTER_STATUSES,
  type FilterStatus,
  type OpportunityFilter,
} from '../../../shared/domain/opportunity-filter.ts';
import { PRIORITIES } from '../../../shared/domain/priority.ts';
import type { UrlChanges } from '../use-url-state.ts';

export const OPEN_STATUSES: readonly FilterStatus[] = ['New', 'Open'];

export const DEFAULT_FILTER: OpportunityFilter = {
  sources: null,
  statuses: OPEN_STATUSES,
  priorities: [],
  assetTypes: [],
  search: '',
  onlyOverdue: false,
  assignees: [],
};

export function readFilter(params: URLSearchParams): OpportunityFilter {
  const list = (name: string): string[] | null =>
    params.get(name)?.split(',').filter(Boolean) ?? null;
  const statuses = list('status') ?? OPEN_STATUSES;
  return {
    sources: list('source'),
    statuses: FILTER_STATUSES.filter((status) => statuses.includes(status)),
    priorities: PRIORITIES.filter((priority) => list('priority')?.includes(String(priority))),
    assetTypes: list('type') ?? [],
    search: params.get('q') ?? '',
    onlyOverdue: params.get('due') === 'overdue',
    assignees: list('assignee') ?? [],
  };
}

/** Leaves defaults out of the address, and goes back to the first page. */
export function writeFilter(filter: OpportunityFilter): UrlChanges {
  const statuses = filter.statuses.toSorted().join();
  return {
    source: filter.sources?.join() ?? null,
    status: statuses === OPEN_STATUSES.join() ? null : statuses,
    priority: filter.priorities.join() || null,
    type: filter.assetTypes.join() || null,
    q: filter.search || null,
    due: filter.onlyOverdue ? 'overdue' : null,
    assignee: filter.assignees?.join() || null,
    page: null,
    uncheckedPage: null,
  };
}

/** Which side of the Open/Closed switch the statuses are on; neither when they take in both. */
export function sideOf(statuses: readonly FilterStatus[]): 'Open' | 'Closed' | null {
  if (statuses.length === 0) return null;
  if (!statuses.includes('Closed')) return 'Open';
  return statuses.length === 1 ? 'Closed' : null;
}
