import {
  CONTROL_STATUSES,
  type Control,
  type ControlStatus,
  type Framework,
} from '../../shared/contract/frameworks.ts';
import { readRulebook, type CompanyRule } from '../catalogue.ts';
import { isRead } from '../dashboard/posture.ts';
import type { CompanyDb } from '../db/tenant.ts';
import type { Tally } from '../opportunities/ranked.ts';
import { readSources } from '../sources/queries.ts';
import { resultsByRule, type RuleResult } from '../trust/rule-results.ts';
import { FRAMEWORKS, referencesOf } from './definitions.ts';

type RuleView = Control['rules'][number];

function statusOf({ counts }: RuleResult): ControlStatus {
  if (counts.failing > 0) return 'failing';
  if (counts.unknown > 0) return 'notChecked';
  return counts.exempted > 0 ? 'exempted' : 'passing';
}

const badness = ({ status }: RuleView): number => -CONTROL_STATUSES.indexOf(status);

export async function judgeFrameworks(
  db: CompanyDb,
  tallies: readonly Tally[],
): Promise<Framework[]> {
  const results = resultsByRule(tallies);
  const judged = await db
    .selectFrom('opportunities')
    .select('rule_code')
    .where('total', '>', 0)
    .execute();
  const applying = new Set(judged.map(({ rule_code }) => rule_code));
  // An account that could not be read may fail any rule of its platform. A checklist has its own.
  const unread = new Set<string>(
    (await readSources(db)).flatMap((source) =>
      isRead(source) || source.platform === 'CHECKLIST' ? [] : source.platform,
    ),
  );

  function viewOf({ code, title, priority, platform, isOff }: CompanyRule): RuleView[] {
    if (!applying.has(code) && !unread.has(platform)) return [];
    const result = results.get(code);
    const failing = result?.counts.failing ?? 0;
    const isKnown = result && (failing > 0 || !unread.has(platform));
    return [
      {
        ruleCode: code,
        title,
        priority,
        status: isKnown ? statusOf(result) : 'notChecked',
        isOff,
        isSelfReported: platform === 'CHECKLIST',
        failing,
        opportunityId: result?.first.id ?? null,
      },
    ];
  }

  const links = (await readRulebook(db))
    .all()
    .flatMap((rule) => referencesOf(rule).map((reference) => ({ reference, rule })));
  const byReference = Map.groupBy(links, ({ reference }) => reference);
  return FRAMEWORKS.map(({ controls: definitions, ...framework }) => {
    const controls = definitions.map(({ reference, ...control }): Control => {
      const linked = byReference.get(reference) ?? [];
      const rules = linked
        .flatMap(({ rule }) => viewOf(rule))
        .toSorted((a, b) => badness(b) - badness(a) || a.priority - b.priority);
      const status = rules[0]?.status ?? 'notAssessed';
      return { ...control, status, ruleCount: linked.length, rules };
    });
    const counts = { failing: 0, notChecked: 0, exempted: 0, passing: 0, notAssessed: 0 };
    for (const { status } of controls) counts[status]++;
    return { ...framework, counts, controls };
  });
}
