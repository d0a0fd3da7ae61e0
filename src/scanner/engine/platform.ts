import type { DeviceReport } from '../../shared/contract/devices.ts';
import type { ServiceProgress } from '../../shared/contract/integrations.ts';
import type { FixSnippet } from '../../shared/contract/remediation.ts';
import type { PlatformCode } from '../../shared/domain/platform.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import type { Verdict } from '../../shared/domain/verdict.ts';
import type { Roster } from './people.ts';
import type { Facts, ScannedAsset, ScanResult } from './result.ts';
import type { TokenConnection } from './token-api.ts';

/** What a rule says about itself, apart from how it judges. */
export interface RuleInfo {
  code: string;
  priority: Priority;
  title: string;
  description: string;
  why: string;
  /** The fix, in the provider's console. */
  steps: readonly string[];
  /** What to know before making the change. */
  guide: string;
  link: string;
  benchmarks: readonly string[];
  /** The kind of asset that it judges. */
  asset: string;
  /** Commands that fix this asset, from its stored facts; empty where no command can. */
  snippets: (asset: ScannedAsset, account: string) => FixSnippet[];
}

export interface AssetKindInfo {
  name: string;
  description: string;
  /** The account itself or one of its regions, rather than something in it. */
  isAccountLevel?: boolean;
  openPorts?: (facts: Facts) => string[];
}

export interface ScanOptions {
  now: number;
  /** Judge only these rules, and read only what they need. */
  rules?: readonly string[];
  /** Judge only this asset, by the reads' forms for one asset. */
  asset?: ScannedAsset;
  /** Never use a report that the provider may have made earlier. Verify fix sets it. */
  live?: boolean;
  /** Aborting rejects the scan with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: ServiceProgress[]) => void;
}

/** A bundled account: its facts go through the real rules, and nothing touches the network. */
export interface SampleAccount {
  account: string;
  name: string;
  /** Makes it the account of one of the sample's clients, whose story changes on these days. */
  client?: { name: string; scannedDaysAgo: number[] };
  /** The account as it stood at `options.now`, in a story of 30 days that ends at `loadedAt`. */
  scan: (loadedAt: number, options: ScanOptions) => Promise<ScanResult>;
}

export interface Platform<Connection> {
  code: PlatformCode;
  rules: readonly RuleInfo[];
  kinds: Readonly<Record<string, AssetKindInfo>>;
  /** Rejects with a ConnectionError when it cannot begin; later failures become gaps. */
  scan: (connection: Connection, options: ScanOptions) => Promise<ScanResult>;
  samples: () => Promise<SampleAccount[]>;
  /** Pure. For a platform that people have accounts on; the result may be of one asset alone. */
  roster?: (result: ScanResult) => Roster;
  /**
   * Pure. For a platform that watches computers: what an asset of the kind `device` says of one.
   * `verdicts` are its findings by rule, where a failure stays one until it is read to be fixed.
   */
  device?: (
    asset: Pick<ScannedAsset, 'name' | 'facts'>,
    verdicts: Readonly<Record<string, Verdict>>,
  ) => DeviceReport;
}

/** A platform that is connected by signing in, and so must be asked whose account that was. */
export interface SignInPlatform<Connection extends TokenConnection> extends Platform<Connection> {
  /** Rejects with a ConnectionError, also if whoever signed in is not the admin that it takes. */
  identify: (connection: TokenConnection) => Promise<{ account: string; name: string }>;
}
