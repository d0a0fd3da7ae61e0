import { expect, test } from 'vitest';
import type { Client } from '../../../shared/contract/portfolio.ts';
import { filterClients, readClientFilter } from './client-filter.ts';

function client(name: string, score: number | null, { urgent = 0, broken = 0 } = {}): Client {
  const letter = score === null ? null : urgent > 0 ? 'C' : 'A+';
  return {
    id: name,
    name,
    logo: null,
    inviteId: name,
    hasMembers: false,
    analystIds: [],
    isMuted: false,
    posture: {
      grade: { letter, label: letter ?? 'Not graded', atBest: false, isStale: false },
      score,
      coverage: { read: 0, total: 0 },
      trend: [],
      open: { FIX_IMMEDIATELY: urgent, FIX_WITHIN_A_WEEK: 0, FIX_WITHIN_A_MONTH: 0 },
      connections: 1,
      brokenConnections: broken,
      scanning: 0,
      lastScanAt: null,
    },
  };
}

const CLIENTS = [
  client('Broken', null, { broken: 1 }),
  client('Café Nord', 100),
  client('Few', 60, { urgent: 1 }),
  client('Many', 60, { urgent: 4 }),
  client('New', null),
  { ...client('Training', null), posture: null },
];

test.each([
  ['', 'Broken,Many,Few,Café Nord,New,Training'],
  ['sort=constructor&show=toString&grade=Z', 'Broken,Many,Few,Café Nord,New,Training'],
  ['reverse', 'Café Nord,Many,Few,Broken,New,Training'],
  ['sort=urgent', 'Many,Few,Café Nord,Broken,New,Training'],
  ['sort=name&reverse', 'Training,New,Many,Few,Café Nord,Broken'],
  ['q=NORD+cafe', 'Café Nord'],
  ['grade=A%2B', 'Café Nord'],
  ['show=unchecked', 'Broken,New,Training'],
  ['show=urgent&q=few', 'Few'],
])('?%s lists %s', (query, names) => {
  const shown = filterClients(CLIENTS, readClientFilter(new URLSearchParams(query)));
  expect(shown.map(({ name }) => name).join()).toBe(names);
});
