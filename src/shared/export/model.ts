import type { Grade } from '../domain/grade.ts';
import type { PlatformCode } from '../domain/platform.ts';
import type { Priority } from '../domain/priority.ts';
import type { Exposure, Gap, Verdict } from '../domain/verdict.ts';

export const EXPORT_FORMATS = ['csv', 'json', 'ocsf', 'sarif', 'html'] as const;

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** How many findings a writer is handed at once. */
export const EXPORT_BATCH = 500;

export interface ExportAccount {
  platform: PlatformCode;
  id: string;
  name: string;
  scannedAt: number | null;
  /** Why its last scan could not begin. */
  gap?: Gap;
}

export interface ExportRule {
  code: string;
  priority: Priority;
  title: string;
  description: string;
  why: string;
  steps: readonly string[];
  link: string;
  benchmarks: readonly string[];
}

export interface ExportFinding {
  /** The same in every export of this account. */
  id: string;
  externalId: string;
  resource: string;
  name: string;
  kind: string;
  region: string | null;
  verdict: Verdict;
  evidence: string;
  exposure?: Exposure;
  /** On every unknown, and on a failure that could not be checked again. */
  gap?: Gap;
  /** When it began to pass or fail. */
  since?: number;
  exemption?: { reason: string; by: string; expiresAt: number | null };
}

export interface ExportCounts {
  failing: number;
  exempted: number;
  /** Includes the failures that could not be checked again. */
  unknown: number;
  passing: number;
}

/** One rule on one account. */
export interface ExportGroup {
  account: ExportAccount;
  rule: ExportRule;
  counts: ExportCounts;
  /** In batches that are never empty: failures, then unknowns, then passes if they are wanted. */
  findings: (
    wanted: 'all' | 'all but passes',
  ) => AsyncIterable<readonly ExportFinding[]> | Iterable<readonly ExportFinding[]>;
}

/** What every writer takes. Only the findings are large, and they are read as they are written. */
export interface ExportReport {
  /** The company, or from the command line the account. */
  subject: string;
  /** What was included, in words. The grade and the score are of that alone. */
  scope: string;
  isSample: boolean;
  madeAt: number;
  version: string;
  grade: Grade;
  score: number | null;
  accounts: readonly ExportAccount[];
  switchedOff: readonly { rule: string; title: string; reason: string }[];
  groups: readonly ExportGroup[];
}

export type Writer = (report: ExportReport) => AsyncIterable<string>;
