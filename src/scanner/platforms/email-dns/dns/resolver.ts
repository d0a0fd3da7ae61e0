import type { Answer, DecodedPacket } from 'dns-packet';
import { errorMessage } from '../../../../shared/error-message.ts';
import { canonical, type Dns, isValidName, lookupFailure, type RecordType } from './dns.ts';
import { exchange } from './exchange.ts';
import type { Server } from './servers.ts';

const TIMEOUT_MS = 3000;
const ROUNDS = 2;
const MOST_ALIASES = 8;
const RCODES = ['NOERROR', 'FORMERR', 'SERVFAIL', 'NXDOMAIN', 'NOTIMP', 'REFUSED'];
/** These say something of the name itself, whatever it is an alias of. */
const NEVER_ALIASED: RecordType[] = ['CNAME', 'DS', 'SOA'];

function textOf(answer: Answer): string {
  switch (answer.type) {
    case 'TXT':
      return [answer.data]
        .flat()
        .map((piece) => Buffer.from(piece).toString('latin1'))
        .join('');
    case 'MX':
      return canonical(answer.data.exchange);
    case 'SOA':
      return canonical(answer.data.mname);
    case 'DS':
      return String(answer.data.keyTag);
    default:
      return 'data' in answer && typeof answer.data === 'string' ? canonical(answer.data) : '';
  }
}

function recordsIn({ answers = [] }: DecodedPacket, name: string, type: RecordType): string[] {
  return answers
    .filter((answer) => answer.type === type && canonical(answer.name) === name)
    .map(textOf)
    .sort();
}

function hasAuthority({ authorities = [] }: DecodedPacket, type: 'NS' | 'SOA'): boolean {
  return authorities.some((record) => record.type === type);
}

/** Why a reply settles nothing, if so. */
function faultOf(reply: DecodedPacket): string | undefined {
  const code = (reply.flags ?? 0) & 0xf;
  const rcode = RCODES[code] ?? `error ${code}`;
  if (rcode === 'NXDOMAIN') return undefined;
  if (rcode !== 'NOERROR') return `the resolver answered ${rcode}`;
  if (reply.answers?.length || reply.flag_aa || hasAuthority(reply, 'SOA')) return undefined;
  if (hasAuthority(reply, 'NS')) return 'the server only pointed to another';
  return reply.flag_ra ? undefined : 'the server neither holds the name nor looks names up';
}

/** One scan's lookups, each made once. node:dns cannot ask for DS records. */
export class Resolver implements Dns {
  #servers: readonly Server[];
  #hasAnswered = false;
  readonly #lookups = new Map<string, Promise<string[]>>();
  readonly #signal: AbortSignal;
  readonly #timeoutMs: number;

  constructor(servers: readonly Server[], signal: AbortSignal, timeoutMs = TIMEOUT_MS) {
    this.#servers = servers;
    this.#signal = signal;
    this.#timeoutMs = timeoutMs;
  }

  lookup(given: string, type: RecordType): Promise<string[]> {
    const name = canonical(given);
    if (!isValidName(name)) return Promise.resolve([]);
    const key = `${type} ${name}`;
    const records = this.#lookups.get(key) ?? this.#follow(name, type);
    this.#lookups.set(key, records);
    return records;
  }

  /** Whether any server answers at all, be it with an error. */
  async isThere(): Promise<boolean> {
    if (!this.#hasAnswered) {
      await Promise.all(this.#servers.map((server) => this.#attempt(server, '.', 'SOA')));
    }
    return this.#hasAnswered;
  }

  async #follow(start: string, type: RecordType): Promise<string[]> {
    let name = start;
    let reply = await this.#ask(name, type);
    for (let aliases = 0; aliases <= MOST_ALIASES; aliases += 1) {
      const records = recordsIn(reply, name, type);
      const [target] = recordsIn(reply, name, 'CNAME');
      if (records.length > 0 || !target || NEVER_ALIASED.includes(type)) return records;
      name = target;
      // A server that does not recurse stops at the edge of its zones.
      const goesOn = reply.answers?.some((answer) => canonical(answer.name) === target);
      if (!goesOn && !hasAuthority(reply, 'SOA')) reply = await this.#ask(name, type);
    }
    throw lookupFailure(start, type, 'its aliases never end');
  }

  async #ask(name: string, type: RecordType): Promise<DecodedPacket> {
    let fault = 'there is no resolver';
    for (const server of Array.from({ length: ROUNDS }, () => this.#servers).flat()) {
      const outcome = await this.#attempt(server, name, type);
      if (typeof outcome !== 'string') {
        // Later lookups need not wait for a dead server first.
        this.#servers = [server, ...this.#servers.filter((other) => other !== server)];
        return outcome;
      }
      fault = outcome;
    }
    throw lookupFailure(name, type, fault);
  }

  async #attempt(server: Server, name: string, type: RecordType): Promise<DecodedPacket | string> {
    const timeout = AbortSignal.timeout(this.#timeoutMs);
    try {
      const reply = await exchange(server, name, type, AbortSignal.any([this.#signal, timeout]));
      this.#hasAnswered = true;
      return faultOf(reply) ?? reply;
    } catch (error) {
      this.#signal.throwIfAborted();
      return timeout.aborted ? 'no answer in time' : errorMessage(error);
    }
  }
}
