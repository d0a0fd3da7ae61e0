import type { ExportReport, ExportRule } from './model.ts';
import { exemptionOf, findingArray, iso, openAt, summaryOf } from './parts.ts';

/** Its findings have the fields that `parapet scan` prints, and those that only a server knows. */
export async function* writeJson(report: ExportReport): AsyncGenerator<string> {
  const rules = new Map(report.groups.map(({ rule }) => [rule.code, describeRule(rule)]));
  yield openAt({ ...summaryOf(report), rules: [...rules.values()] }, 'findings');
  yield* findingArray(report, 'all', (finding, { account, rule }) => ({
    rule: rule.code,
    priority: rule.priority,
    resource: finding.resource,
    name: finding.name,
    region: finding.region,
    verdict: finding.verdict,
    evidence: finding.evidence,
    exposure: finding.exposure,
    gap: finding.gap,
    id: finding.id,
    platform: account.platform,
    account: account.id,
    kind: finding.kind,
    since: iso(finding.since),
    exemption: exemptionOf(finding),
  }));
  yield '\n}\n';
}

function describeRule(rule: ExportRule): ExportRule {
  const { code, priority, title, description, why, steps, link, benchmarks } = rule;
  return { code, priority, title, description, why, steps, link, benchmarks };
}
