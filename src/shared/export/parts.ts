import type { Gap } from '../domain/verdict.ts';
import { webLink } from '../domain/web-link.ts';
import type { ExportCounts, ExportFinding, ExportGroup, ExportReport } from './model.ts';

export function iso(time: number | null | undefined): string | null {
  return typeof time === 'number' ? new Date(time).toISOString() : null;
}

export function gapInWords({ message, cure }: Gap): string {
  return `${message} ${cure}`.trim();
}

/** An imported rule's link may be anything, and may hold spaces. */
export function guideLink(link: string): string | undefined {
  return webLink(link.replaceAll(' ', '%20'));
}

export function totalsOf({ groups }: ExportReport): ExportCounts {
  const sum = (field: keyof ExportCounts): number =>
    groups.reduce((total, { counts }) => total + counts[field], 0);
  return {
    failing: sum('failing'),
    exempted: sum('exempted'),
    unknown: sum('unknown'),
    passing: sum('passing'),
  };
}

/** What the formats that are JSON say of the whole export. */
export function summaryOf(report: ExportReport): Record<string, unknown> {
  const { subject, scope, isSample, grade, score, switchedOff } = report;
  return {
    subject,
    scope,
    isSample,
    exportedAt: iso(report.madeAt),
    grade: grade.label,
    score,
    counts: totalsOf(report),
    accounts: report.accounts.map((account) => ({ ...account, scannedAt: iso(account.scannedAt) })),
    switchedOff,
  };
}

export function exemptionOf({ exemption }: ExportFinding): object | undefined {
  return exemption && { ...exemption, expiresAt: iso(exemption.expiresAt) };
}

/** A JSON array with one finding to a line. */
export async function* findingArray(
  { groups }: ExportReport,
  wanted: Parameters<ExportGroup['findings']>[0],
  describe: (finding: ExportFinding, group: ExportGroup) => object,
): AsyncGenerator<string> {
  yield '[';
  let separator = '\n';
  for (const group of groups) {
    for await (const batch of group.findings(wanted)) {
      yield separator + batch.map((each) => JSON.stringify(describe(each, group))).join(',\n');
      separator = ',\n';
    }
  }
  yield '\n]';
}

/** An object's JSON, left open at one more member. */
export function openAt(value: object, member: string): string {
  return `${JSON.stringify(value, null, 2).slice(0, -2)},\n  "${member}": `;
}
