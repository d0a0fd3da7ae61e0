import type { Client } from '../../../shared/contract/portfolio.ts';
import { matchesSearch } from '../../components/search.ts';

export const LETTERS = ['A+', 'A', 'B', 'C'] as const;

export const CONCERNS = {
  urgent: {
    label: 'Must fix immediately',
    applies: ({ posture }) => (posture?.open.FIX_IMMEDIATELY ?? 0) > 0,
  },
  broken: {
    label: 'Broken connection',
    applies: ({ posture }) => (posture?.brokenConnections ?? 0) > 0,
  },
  unchecked: {
    label: 'Not graded, or stale',
    applies: ({ posture }) => !posture?.grade.letter || posture.grade.isStale,
  },
} satisfies Record<string, { label: string; applies: (client: Client) => boolean }>;

export type Concern = keyof typeof CONCERNS;

type Posture = NonNullable<Client['posture']>;

/** Each column's first order puts the worst first. Null, for unknown, is last either way. */
const RANKS = {
  score: ({ score, brokenConnections }) => score ?? (brokenConnections > 0 ? -1 : null),
  grade: ({ grade }) => grade.letter && -LETTERS.indexOf(grade.letter) - Number(grade.atBest) / 2,
  trend: ({ trend }) => changeOf(trend),
  coverage: ({ coverage: { read, total } }) => (total > 0 ? read / total : null),
  urgent: ({ open, score }) => (score === null ? null : -open.FIX_IMMEDIATELY),
  connections: ({ brokenConnections }) => -brokenConnections,
  scanned: ({ lastScanAt }) => (lastScanAt === null ? null : Date.parse(lastScanAt)),
} satisfies Record<string, (posture: Posture) => number | null>;

export type SortKey = keyof typeof RANKS | 'name';

export interface ClientFilter {
  search: string;
  isMine: boolean;
  concern: Concern | undefined;
  letter: (typeof LETTERS)[number] | undefined;
  sort: SortKey;
  isReversed: boolean;
}

export const NO_FILTER = { q: null, mine: null, show: null, grade: null, page: null };

function keyOf<Table extends object>(table: Table, key: string | null): keyof Table | undefined {
  return key !== null && Object.hasOwn(table, key) ? (key as keyof Table) : undefined;
}

export function readClientFilter(params: URLSearchParams): ClientFilter {
  const sort = params.get('sort');
  return {
    search: params.get('q') ?? '',
    isMine: params.has('mine'),
    concern: keyOf(CONCERNS, params.get('show')),
    letter: LETTERS.find((letter) => letter === params.get('grade')),
    sort: sort === 'name' ? sort : (keyOf(RANKS, sort) ?? 'score'),
    isReversed: params.has('reverse'),
  };
}

/** From the first scored day to the last. */
export function changeOf(trend: Posture['trend']): number | null {
  const scores = trend.filter((score) => score !== null);
  const [first, last] = [scores[0], scores.at(-1)];
  return first === undefined || last === undefined || scores.length < 2 ? null : last - first;
}

/** `clients` come by name, which settles what the order leaves equal. */
export function filterClients(
  clients: readonly Client[],
  { search, concern, letter, sort, isReversed }: ClientFilter,
): Client[] {
  const matches = clients.filter(
    (client) =>
      matchesSearch(client.name, search) &&
      (!concern || CONCERNS[concern].applies(client)) &&
      (!letter || client.posture?.grade.letter === letter),
  );
  if (sort === 'name') return isReversed ? matches.toReversed() : matches;
  const compare = (a: Client, b: Client, key: keyof typeof RANKS, direction = 1): number => {
    const [left, right] = [a.posture && RANKS[key](a.posture), b.posture && RANKS[key](b.posture)];
    if (left === null || right === null) return Number(left === null) - Number(right === null);
    return direction * (left - right);
  };
  return matches.toSorted(
    (a, b) =>
      compare(a, b, sort, isReversed ? -1 : 1) || compare(a, b, 'score') || compare(a, b, 'urgent'),
  );
}
