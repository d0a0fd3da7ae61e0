import { ReadError } from '../../../engine/read.ts';
import type { Dns } from '../dns/dns.ts';
import { type Ending, evaluateSpf, type Sender, type Trace } from './evaluation.ts';
import type { Family } from './record.ts';

export interface SpfCost {
  lookups: number;
  /** Some terms were not followed, and may take more. */
  isAtLeast: boolean;
  faults: string[];
}

/** No sender owns a range wider than this. */
const WIDEST_OWN_PREFIX = 8;

/** Someone whom the domain never meant to list: only a term that is for everyone matches. */
function stranger(family: Family): Sender {
  return {
    family,
    expand: (domainSpec) => (domainSpec.includes('%') ? undefined : domainSpec),
    isWithin: async (networks, prefix, qualifier) =>
      (prefix === 0 || (qualifier === '+' && prefix < WIDEST_OWN_PREFIX)) &&
      (await networks()).length > 0,
    hasNameUnder: async () => false,
  };
}

function traceStrangers(dns: Dns, domain: string): Promise<[Trace, Trace]> {
  return Promise.all([
    evaluateSpf(dns, domain, stranger(4)),
    evaluateSpf(dns, domain, stranger(6)),
  ]);
}

function throwIfUnread(traces: Trace[]): void {
  const failure = traces.flatMap(({ faults }) => faults).find((each) => each instanceof ReadError);
  if (failure) throw failure;
}

/** The kindest result that a stranger gets. Rejects if a failed lookup could hide a kinder one. */
export async function readSpfEnding(dns: Dns, domain: string): Promise<Ending> {
  const traces = await traceStrangers(dns, domain);
  const endings = traces.map(({ ending }) => ending);
  const first = (wanted: Ending['result']): Ending | undefined =>
    endings.find(({ result }) => result === wanted);
  const permissive = first('pass') ?? first('neutral');
  if (permissive) return permissive;
  throwIfUnread(traces);
  return first('open') ?? first('softfail') ?? traces[0].ending;
}

/** What the record costs a receiver. Rejects if a failed lookup could hide a fault. */
export async function readSpfCost(dns: Dns, domain: string): Promise<SpfCost> {
  const traces = await traceStrangers(dns, domain);
  const met = traces.flatMap(({ faults }) => faults);
  const faults = [...new Set(met.filter((each) => typeof each === 'string'))];
  if (faults.length === 0) throwIfUnread(traces);
  const leadsOn = (term: string): boolean => /^[+\-~?]?(include|redirect)/i.test(term);
  return {
    lookups: Math.max(...traces.map(({ lookups }) => lookups)),
    isAtLeast:
      met.some((each) => each instanceof ReadError) ||
      traces.some(({ unresolved }) => unresolved.some(leadsOn)),
    faults,
  };
}
