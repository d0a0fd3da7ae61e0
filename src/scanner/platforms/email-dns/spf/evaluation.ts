import { ReadError } from '../../../engine/read.ts';
import { canonical, type Dns } from '../dns/dns.ts';
import { type Family, parseSpf, type Qualifier, spfRecordsAmong, type Term } from './record.ts';

export type SpfResult = 'pass' | 'fail' | 'softfail' | 'neutral';

/** All that the evaluation needs to know of who is sending. */
export interface Sender {
  family: Family;
  /** Undefined where the name depends on something that is not known. */
  expand: (domainSpec: string, domain: string) => string | undefined | Promise<string | undefined>;
  isWithin: (
    networks: () => Promise<string[]>,
    prefix: number,
    qualifier: Qualifier,
  ) => Promise<boolean>;
  hasNameUnder: (domain: string) => Promise<boolean>;
}

export interface Ending {
  /** `none` where the deciding record is missing or invalid; `open` where it was not looked up. */
  result: SpfResult | 'none' | 'open';
  /** Null where no term matched. */
  term: string | null;
  domain: string;
}

export interface Trace {
  ending: Ending;
  lookups: number;
  /** Terms whose lookup found nothing. */
  empties: string[];
  /** Terms that were counted but not looked up. */
  unresolved: string[];
  /** What makes a receiver give up on the record, in the order met. */
  faults: (string | ReadError)[];
}

export const MOST_LOOKUPS = 10;
const MOST_EMPTIES = 2;
const MOST_MX_HOSTS = 10;
/** Counting goes on past the limit, to say how far over it is, but a record must not keep us for ever. */
const MOST_FOLLOWED = 40;
const MOST_FAILURES = 3;
const RESULTS = { '+': 'pass', '-': 'fail', '~': 'softfail', '?': 'neutral' } as const;

/** check_host() of RFC 7208, except that it notes a fault and goes on where a receiver would stop. */
class Evaluation {
  readonly trace: Omit<Trace, 'ending'> = { lookups: 0, empties: [], unresolved: [], faults: [] };
  readonly #dns: Dns;
  readonly #sender: Sender;
  #failures = 0;

  constructor(dns: Dns, sender: Sender) {
    this.#dns = dns;
    this.#sender = sender;
  }

  async check(domain: string, path: string[]): Promise<Ending> {
    const unusable = (fault?: string): Ending => {
      if (fault) this.trace.faults.push(fault);
      return { result: 'none', term: null, domain };
    };
    if (path.includes(domain))
      return unusable(`${path.at(-1)} leads back to ${domain}, in a loop.`);
    const texts = await this.#orFailure(() => this.#dns.lookup(domain, 'TXT'));
    if (!texts) return { result: 'open', term: null, domain };
    const [text, another] = spfRecordsAmong(texts);
    if (!text) return unusable(path.length > 0 ? `${domain} has no SPF record.` : undefined);
    if (another) return unusable(`${domain} has more than one SPF record.`);
    const record = parseSpf(text);
    if ('badTerm' in record) return unusable(`The SPF record of ${domain} has a syntax error.`);

    for (const term of record.terms) {
      if (await this.#orFailure(() => this.#matches(term, domain, path))) {
        return { result: RESULTS[term.qualifier], term: term.text, domain };
      }
    }
    if (record.redirect === undefined) return { result: 'neutral', term: null, domain };
    const term = `redirect=${record.redirect}`;
    const target = await this.#spendLookup(term, record.redirect, domain);
    return target === undefined
      ? { result: 'open', term, domain }
      : this.check(target, [...path, domain]);
  }

  async #matches(term: Term, domain: string, path: string[]): Promise<boolean> {
    const { family, isWithin, hasNameUnder } = this.#sender;
    if (term.mechanism === 'all') return true;
    if (term.mechanism === 'ip') {
      const networks = async (): Promise<string[]> => [term.network];
      return term.family === family && isWithin(networks, term.prefix, term.qualifier);
    }
    const target = await this.#spendLookup(term.text, term.domain, domain);
    if (target === undefined) return false;
    const [own, other] = family === 4 ? (['A', 'AAAA'] as const) : (['AAAA', 'A'] as const);
    switch (term.mechanism) {
      case 'include':
        return (await this.check(target, [...path, domain])).result === 'pass';
      case 'ptr':
        return hasNameUnder(target);
      case 'exists':
        return this.#unlessEmpty(term, await this.#dns.lookup(target, 'A'));
      case 'a': {
        const addresses = await this.#dns.lookup(target, own);
        // A host with addresses of one family only is in good order.
        this.#unlessEmpty(
          term,
          addresses.length > 0 ? addresses : await this.#dns.lookup(target, other),
        );
        return isWithin(async () => addresses, term.prefixes[family], term.qualifier);
      }
      case 'mx': {
        const hosts = await this.#dns.lookup(target, 'MX');
        this.#unlessEmpty(term, hosts);
        if (hosts.length > MOST_MX_HOSTS) {
          this.trace.faults.push(`${target} has more than ${MOST_MX_HOSTS} MX hosts.`);
          return false;
        }
        const addresses = async (): Promise<string[]> =>
          (await Promise.all(hosts.map((host) => this.#dns.lookup(host, own)))).flat();
        return isWithin(addresses, term.prefixes[family], term.qualifier);
      }
    }
  }

  /** Counts a term that takes a lookup, and gives the name to look up, if any. */
  async #spendLookup(
    term: string,
    domainSpec: string | undefined,
    domain: string,
  ): Promise<string | undefined> {
    this.trace.lookups += 1;
    if (this.trace.lookups === MOST_LOOKUPS + 1) {
      this.trace.faults.push(`It takes more than ${MOST_LOOKUPS} DNS lookups.`);
    }
    const isSpent = this.trace.lookups > MOST_FOLLOWED || this.#failures >= MOST_FAILURES;
    const name = domainSpec === undefined ? domain : await this.#sender.expand(domainSpec, domain);
    if (name !== undefined && !isSpent) return canonical(name);
    this.trace.unresolved.push(term);
    return undefined;
  }

  #unlessEmpty({ text }: Term, records: string[]): boolean {
    if (records.length > 0) return true;
    const { empties, faults } = this.trace;
    if (empties.push(text) === MOST_EMPTIES + 1) {
      faults.push(`More than ${MOST_EMPTIES} of its lookups find nothing: ${empties.join(', ')}.`);
    }
    return false;
  }

  async #orFailure<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof ReadError)) throw error;
      this.#failures += 1;
      this.trace.faults.push(error);
      return undefined;
    }
  }
}

export async function evaluateSpf(dns: Dns, domain: string, sender: Sender): Promise<Trace> {
  const evaluation = new Evaluation(dns, sender);
  const ending = await evaluation.check(canonical(domain), []);
  return { ...evaluation.trace, ending };
}
