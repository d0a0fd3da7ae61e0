import { PLATFORM_NAMES } from '../domain/platform.ts';
import type { ExportFinding, ExportGroup, ExportReport } from './model.ts';
import { exemptionOf, findingArray, gapInWords, guideLink } from './parts.ts';

const OCSF_VERSION = '1.5.0';

const DETECTION_FINDING = {
  activity_id: 1,
  activity_name: 'Create',
  category_uid: 2,
  category_name: 'Findings',
  class_uid: 2004,
  class_name: 'Detection Finding',
  type_uid: 200_401,
  type_name: 'Detection Finding: Create',
};

const SEVERITIES = {
  1: { severity_id: 4, severity: 'High' },
  2: { severity_id: 3, severity: 'Medium' },
  3: { severity_id: 2, severity: 'Low' },
};

const STATUSES = {
  unknown: { status_id: 0, status: 'Unknown' },
  fail: { status_id: 1, status: 'New' },
  exempted: { status_id: 3, status: 'Suppressed' },
  pass: { status_id: 4, status: 'Resolved' },
};

export async function* writeOcsf(report: ExportReport): AsyncGenerator<string> {
  yield* findingArray(report, 'all', (finding, group) => recordOf(finding, group, report));
  yield '\n';
}

function recordOf(
  finding: ExportFinding,
  { account, rule }: ExportGroup,
  report: ExportReport,
): object {
  const { verdict, gap, exemption } = finding;
  const message = verdict === 'unknown' && gap ? gapInWords(gap) : finding.evidence;
  return {
    ...DETECTION_FINDING,
    ...SEVERITIES[rule.priority],
    ...STATUSES[exemption ? 'exempted' : verdict],
    status_code: verdict.toUpperCase(),
    status_detail: finding.evidence,
    message,
    comment: exemption?.reason,
    time: account.scannedAt ?? report.madeAt,
    metadata: {
      version: OCSF_VERSION,
      profiles: ['cloud'],
      event_code: rule.code,
      product: { name: 'Parapet', vendor_name: 'Parapet', version: report.version },
    },
    finding_info: {
      uid: finding.id,
      title: rule.title,
      desc: rule.description,
      first_seen_time: finding.since,
      analytic: { uid: rule.code, name: rule.title, type_id: 1, type: 'Rule' },
    },
    risk_details: rule.why,
    remediation: {
      desc: rule.steps.join('\n'),
      references: guideLink(rule.link) ? [rule.link] : undefined,
    },
    cloud: {
      provider: PLATFORM_NAMES[account.platform],
      account: { uid: account.id, name: account.name },
      org: { name: report.subject },
    },
    resources: [
      {
        uid: finding.externalId,
        name: finding.name,
        type: finding.kind,
        region: finding.region ?? undefined,
      },
    ],
    unmapped: {
      resource: finding.resource === finding.externalId ? undefined : finding.resource,
      exposure: finding.exposure === 'none' ? undefined : finding.exposure,
      benchmarks: rule.benchmarks,
      gap,
      exemption: exemptionOf(finding),
      grade: report.grade.label,
      is_sample: report.isSample || undefined,
    },
  };
}
