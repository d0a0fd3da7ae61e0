import type { RansomwareAlert } from '../contract/halcyon.ts';
import { searchKey } from './search-key.ts';

export const ALERT_LEVELS = ['Block', 'Warn', 'Audit', 'Info', 'Resolved'] as const;

export type AlertLevel = (typeof ALERT_LEVELS)[number];

export const TRIAGE_STATUSES = ['New', 'In Review', 'Resolved'] as const;

export type TriageStatus = (typeof TRIAGE_STATUSES)[number];

interface Judged {
  rule_code: string;
  details: { action?: string; triageStatus?: string };
}

export function levelOf({ rule_code, details }: Judged): AlertLevel {
  if (details.action === 'Block') return 'Block';
  if (rule_code === 'BadBehavior') return 'Warn';
  if (rule_code === 'Resolved') return 'Resolved';
  return rule_code === 'Dxp' || rule_code === 'BruteForceAttempt' ? 'Audit' : 'Info';
}

export function triageOf({ rule_code, details }: Judged): TriageStatus {
  if (rule_code === 'Resolved') return 'Resolved';
  return details.triageStatus === 'Reviewed' ? 'In Review' : 'New';
}

const TYPE_NAMES = new Map([
  ['BadBehavior', 'Bad behavior'],
  ['BruteForceAttempt', 'Brute-force attempt'],
  ['Dxp', 'Data exfiltration'],
  ['MaliciousExecutable', 'Malicious executable'],
  ['MaliciousFileEncryption', 'File encryption'],
  ['VulnerableDriver', 'Vulnerable driver'],
]);

/** A type that Halcyon adds later keeps its own name. */
export function alertTypeName(type: string): string {
  return TYPE_NAMES.get(type) ?? type;
}

export function alertSearchText({ id, asset, description, details }: RansomwareAlert): string {
  const { alertType, username, summary } = details;
  return [id, summary.artifact.sha256, alertType, description, username, asset.name]
    .map((part) => searchKey(part ?? ''))
    .join('\n');
}
