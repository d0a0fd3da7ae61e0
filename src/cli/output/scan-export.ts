import { createHash } from 'node:crypto';
import manifest from '../../../package.json' with { type: 'json' };
import type { RuleInfo } from '../../scanner/engine/platform.ts';
import type { ScannedFinding, ScanResult } from '../../scanner/engine/result.ts';
import { gradeOf, scoreOf } from '../../shared/domain/grade.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import {
  EXPORT_BATCH,
  type ExportFinding,
  type ExportGroup,
  type ExportReport,
} from '../../shared/export/model.ts';

/** A scan as the writers of OCSF, SARIF and HTML take it. */
export function exportOf(result: ScanResult, rules: readonly RuleInfo[], at: number): ExportReport {
  const { platform } = result;
  const account = { platform, id: result.account, name: result.account, scannedAt: at };
  const assets = new Map(result.assets.map((asset) => [asset.externalId, asset]));
  const byRule = Map.groupBy(result.findings, ({ rule }) => rule);

  function describe({ rule, ...finding }: ScannedFinding): ExportFinding {
    const asset = assets.get(finding.externalId);
    if (!asset) throw new Error(`The scan gave a stray finding for ${rule}.`);
    const { resource, name, kind, region } = asset;
    const key = JSON.stringify([platform, account.id, rule, finding.externalId]);
    const id = createHash('sha256').update(key).digest('hex').slice(0, 32);
    return { ...finding, id, resource, name, kind, region };
  }

  const judged = rules.filter(({ code }) => byRule.has(code));
  const groups = judged
    .map((rule): ExportGroup => {
      const own = byRule.get(rule.code) ?? [];
      const { fail = [], unknown = [], pass = [] } = Object.groupBy(own, ({ verdict }) => verdict);
      return {
        account,
        rule,
        counts: {
          failing: fail.length,
          exempted: 0,
          unknown: unknown.length,
          passing: pass.length,
        },
        *findings(wanted) {
          const listed = [...fail, ...unknown, ...(wanted === 'all' ? pass : [])];
          for (let start = 0; start < listed.length; start += EXPORT_BATCH) {
            yield listed.slice(start, start + EXPORT_BATCH).map(describe);
          }
        },
      };
    })
    .toSorted(
      (a, b) =>
        Number(b.counts.failing > 0) - Number(a.counts.failing > 0) ||
        a.rule.priority - b.rule.priority ||
        b.counts.failing - a.counts.failing,
    );
  const tallies = groups.map(({ rule, counts }) => ({
    rule: rule.code,
    priority: rule.priority,
    ...counts,
  }));
  const unread = judged.filter(({ code }) =>
    byRule.get(code)?.some((each) => each.verdict === 'unknown' && each.gap.cause !== 'unlicensed'),
  );
  return {
    subject: result.account,
    scope: `${result.rules.length} of ${rules.length} ${PLATFORM_NAMES[platform]} rules`,
    isSample: false,
    madeAt: at,
    version: manifest.version,
    grade: gradeOf(
      tallies,
      unread.map(({ priority }) => priority),
    ),
    score: scoreOf(tallies),
    accounts: [account],
    switchedOff: [],
    groups,
  };
}
