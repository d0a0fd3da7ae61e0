import { csv, csvLines } from '../csv.ts';
import type { ExportFinding, ExportGroup, ExportReport } from './model.ts';
import { gapInWords, iso } from './parts.ts';

type Cell = (
  finding: ExportFinding,
  group: ExportGroup,
  report: ExportReport,
) => string | number | null | undefined;

/** The first seven are those of `parapet scan`. */
const COLUMNS: Record<string, Cell> = {
  rule: (_, { rule }) => rule.code,
  priority: (_, { rule }) => rule.priority,
  resource: ({ resource }) => resource,
  name: ({ name }) => name,
  region: ({ region }) => region,
  verdict: ({ verdict }) => verdict,
  evidence: ({ evidence }) => evidence,
  title: (_, { rule }) => rule.title,
  platform: (_, { account }) => account.platform,
  account: (_, { account }) => account.id,
  account_name: (_, { account }) => account.name,
  kind: ({ kind }) => kind,
  exposure: ({ exposure }) => exposure,
  since: ({ since }) => iso(since),
  scanned_at: (_, { account }) => iso(account.scannedAt),
  not_checked_because: ({ gap }) => gap && gapInWords(gap),
  exemption_reason: ({ exemption }) => exemption?.reason,
  exempted_by: ({ exemption }) => exemption?.by,
  exemption_ends: ({ exemption }) => iso(exemption?.expiresAt),
  benchmarks: (_, { rule }) => rule.benchmarks.join('; '),
  company: (_finding, _group, { subject }) => subject,
  grade: (_finding, _group, { grade }) => grade.label,
  id: ({ id }) => id,
};

export async function* writeCsv(report: ExportReport): AsyncGenerator<string> {
  // Without the byte-order mark Excel misreads every name beyond ASCII.
  yield `\uFEFF${csv(Object.keys(COLUMNS), [])}`;
  const cells = Object.values(COLUMNS);
  for (const group of report.groups) {
    for await (const batch of group.findings('all')) {
      yield csvLines(batch.map((each) => cells.map((of) => String(of(each, group, report) ?? ''))));
    }
  }
}
