import type { PlatformCode } from '../../shared/domain/platform.ts';
import type { Exposure, Gap } from '../../shared/domain/verdict.ts';

/** Plain JSON, by the name of the read that gave it. No secrets, ages or scan times. */
export type Facts = Record<string, unknown>;

export interface ScannedAsset {
  /** Unique within the account, and the same in every scan. */
  externalId: string;
  /** The provider's own id. It differs from `externalId` only where several assets share it. */
  resource: string;
  kind: string;
  name: string;
  region: string | null;
  createdAt: number | null;
  /** Only reads of this asset that succeeded. Equal settings give equal JSON, order included. */
  facts: Facts;
}

export type ScannedFinding = {
  rule: string;
  /** Of an asset in the same result. */
  externalId: string;
  evidence: string;
  /** When the provider made the facts, if that was before the scan. */
  observedAt?: number;
} & ({ verdict: 'pass' | 'fail'; exposure: Exposure } | { verdict: 'unknown'; gap: Gap });

/** A listing that failed: assets of this kind may exist although the result lacks them. */
export interface HiddenAssets {
  kind: string;
  /** Null hides the kind everywhere. */
  region: string | null;
  /** Hides only the assets whose `externalId` starts with this. */
  under?: string;
  gap: Gap;
}

export interface ScanResult {
  platform: PlatformCode;
  account: string;
  /** The rules that were judged. Every kind of theirs was listed whole, or is in `hidden`. */
  rules: string[];
  assets: ScannedAsset[];
  /** Hidden assets add one unknown finding per rule, on the account. */
  findings: ScannedFinding[];
  hidden: HiddenAssets[];
  /** Rules that could judge none of their assets: each has one unknown finding, on the account. */
  blocked?: { rule: string; gap: Gap }[];
  /** Inputs that the provider made before the scan, such as a credential report. */
  dataTimes: { label: string; at: number }[];
}
