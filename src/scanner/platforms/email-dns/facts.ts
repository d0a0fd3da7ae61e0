import type { Suite } from './connection.ts';
import type { SpfCost } from './spf/audit.ts';
import type { Ending } from './spf/evaluation.ts';

export type DkimKey = { selector: string } & (
  | { type: 'rsa'; bits: number }
  | { type: 'ed25519' }
  /** Something is published there, but no key that can verify mail. */
  | { type: 'unusable'; problem: string }
);

export type MtaSts = { problem: string } | { mode: string; hosts: string[] };

export interface DomainFacts {
  /** An empty host is the null MX of a domain that takes no mail. */
  mx: string[];
  spf: string[];
  spfEnding: Ending;
  spfCost: SpfCost;
  /** The records that apply and the name that holds them, which may be a parent. */
  dmarc: { at: string; records: string[] };
  dkim: { tried: string[]; keys: DkimKey[]; suite: Suite | null; hasOwnSelectors: boolean };
  /** Null where it takes no mail. */
  mtaSts: MtaSts | null;
  dnssec: { zone: string; hasDs: boolean };
}
