import type { Call, InputOf, ReplyOf } from './calls.ts';
import { type CredentialSource, Transport, type Wire } from './transport.ts';

export interface Identity {
  account: string;
  partition: string;
  /** As STS reports it. */
  callerArn: string;
  /** Where global services are called. */
  home: string;
}

/** What the reads are given: one account, and the means to call it. */
export class AwsSession extends Transport {
  readonly identity: Identity;
  /** Empty means every enabled region. */
  readonly chosenRegions: readonly string[];
  readonly signal: AbortSignal;
  readonly #shared = new Map<string, Promise<unknown>>();

  constructor(
    wire: Wire,
    credentials: CredentialSource,
    identity: Identity,
    chosenRegions: readonly string[],
  ) {
    super(wire, credentials);
    this.identity = identity;
    this.chosenRegions = chosenRegions;
    this.signal = wire.requester.signal;
  }

  /** A call to a global service, such as IAM. */
  global<C extends Call>(call: C, input: InputOf<C>): Promise<ReplyOf<C>> {
    return this.send(call, this.identity.home, input) as Promise<ReplyOf<C>>;
  }

  /** For what several assets refer to, such as a multi-region trail or an AWS managed policy. */
  once<T>(key: string, read: () => Promise<T>): Promise<T> {
    const reading = this.#shared.get(key) ?? read();
    this.#shared.set(key, reading);
    return reading as Promise<T>;
  }

  arn(service: string, region: string, resource: string, account = this.identity.account): string {
    return `arn:${this.identity.partition}:${service}:${region}:${account}:${resource}`;
  }
}
