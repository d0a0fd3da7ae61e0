import { finished } from 'node:stream/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { listAssets } from '../src/shared/contract/assets.ts';
import { getChangeSummary, listChanges } from '../src/shared/contract/changes.ts';
import { getCompany } from '../src/shared/contract/company.ts';
import { getDashboard } from '../src/shared/contract/dashboard.ts';
import { listFindings } from '../src/shared/contract/findings.ts';
import { getFixPlan } from '../src/shared/contract/fix-plan.ts';
import { listOpportunities } from '../src/shared/contract/opportunities.ts';
import { listClients, listPortfolioRules } from '../src/shared/contract/portfolio.ts';
import { COMPANY_HEADER } from '../src/shared/contract/route.ts';
import { DAY, dayOf } from '../src/shared/domain/time.ts';
import { seededRandom } from '../tests/support/seeded-random.ts';
import type { Portfolio } from './portfolio-data.ts';
import { request } from './request.ts';

export interface Call {
  work: string;
  /** `SOURCE` stands for the large client's account. */
  path: string;
  isOfProvider?: boolean;
}

export type Served = Portfolio & { origin: string };

export const WARM_UP = 10;

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc') as NodeJS.GCFunction;

const FINDINGS = `${listFindings.path}?limit=25&integrationId=SOURCE&ruleCode=aws-s3-versioning`;
const ASSETS = `${listAssets.path}?limit=25`;

export const CALLS: Call[] = [
  { work: 'Portfolio', path: listClients.path, isOfProvider: true },
  { work: 'Portfolio by rule', path: listPortfolioRules.path, isOfProvider: true },
  { work: 'Company', path: getCompany.path },
  { work: 'Dashboard', path: getDashboard.path },
  { work: 'Opportunities', path: listOpportunities.path },
  {
    work: 'What changed, counted',
    path: `${getChangeSummary.path}?from=${dayOf(Date.now() - 30 * DAY)}`,
  },
  { work: 'Fix plan', path: getFixPlan.path },
  {
    work: 'What changed',
    path: `${listChanges.path}?limit=25&from=${dayOf(Date.now() - 30 * DAY)}`,
  },
  { work: "An opportunity's findings", path: FINDINGS },
  { work: "An opportunity's findings, searched", path: `${FINDINGS}&search=bucket-1` },
  { work: 'Assets', path: ASSETS },
  { work: 'Assets, few match a search', path: `${ASSETS}&search=bucket-1` },
  { work: 'Assets, all match', path: `${ASSETS}&search=bench` },
  { work: 'Assets, all of one type match', path: `${ASSETS}&search=bench&type=bucket` },
  { work: 'Assets, scattered matches', path: `${ASSETS}&search=357` },
  { work: 'Assets, two characters', path: `${ASSETS}&search=35` },
  { work: 'Assets, none match', path: `${ASSETS}&search=nothing-like-it` },
  { work: 'Assets by type and region', path: `${ASSETS}&type=bucket&region=us-east-1` },
];

export async function timeCall(
  { origin, token, clients, largestSourceId = '' }: Served,
  { path, isOfProvider }: Call,
): Promise<number> {
  const headers = {
    authorization: `Bearer ${token}`,
    ...(!isOfProvider && { [COMPANY_HEADER]: clients[0]?.id }),
  };
  const start = performance.now();
  const answer = await request(origin + path.replace('SOURCE', largestSourceId), headers);
  await finished(answer.resume());
  return performance.now() - start;
}

export function p95(times: number[]): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] ?? Number.NaN;
}

/** For each server, the p95 of each call. All are asked in turn for as long as `goesOn` says. */
export async function timeAll(
  servers: Served[],
  goesOn: (round: number) => boolean,
): Promise<number[][]> {
  const times = servers.map(() => CALLS.map((): number[] => []));
  const random = seededRandom('order of calls');
  for (let round = 0; goesOn(round); round++) {
    // Between rounds, so that this process's own pauses are not timed.
    collect({ type: 'minor' });
    // In one fixed order, a server's routine collections fall on the same few calls every time.
    const order = CALLS.map((call, place) => ({ call, place, turn: random(2 ** 30) }));
    for (const { call, place } of order.toSorted((a, b) => a.turn - b.turn)) {
      for (const [server, served] of servers.entries())
        times[server]?.[place]?.push(await timeCall(served, call));
    }
  }
  return times.map((own) => own.map(p95));
}
