import type { FixAction, FixPlan } from '../../shared/contract/fix-plan.ts';
import { gradeOf, pointsPerFinding, scoreOf } from '../../shared/domain/grade.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import type { Tally } from '../opportunities/ranked.ts';
import { sourceName } from '../sources/queries.ts';

const BY_SCORE_LISTED = 25;
const TO_NEXT_GRADE_LISTED = 100;

const PUBLIC_BUCKETS = ['aws-s3-public-policy', 'aws-s3-public-acl', 'aws-s3-public-write'];

/** Fixing every finding of the first rule closes every finding of the others. Broadest first. */
const ALSO_CLOSES: [rule: string, others: string[]][] = [
  ['aws-s3-account-public-block', ['aws-s3-bucket-public-block', ...PUBLIC_BUCKETS]],
  ['aws-s3-bucket-public-block', PUBLIC_BUCKETS],
  ['aws-s3-public-policy', ['aws-s3-public-write']],
  ['azure-storage-anonymous', ['azure-storage-public-container']],
  ['m365-mfa-all-users', ['m365-mfa-baseline', 'm365-mfa-admins']],
];

interface Group {
  lead: Tally;
  /** The lead, and then whatever its fix closes as well. */
  members: Tally[];
  overridesExempted: number;
}

type Standing = FixAction['after'];

/** `tallies` come ranked, and ties keep that order. `unread` is as `gradeOf` takes it. */
export function planFixes(tallies: readonly Tally[], unread: readonly Priority[]): FixPlan {
  const byRule = tallies.map(({ id, rule_code: rule, priority, failing, passing, exempted }) => {
    return { id, rule, priority, failing, passing, exempted };
  });
  const worth = pointsPerFinding(byRule);

  function standingAfter(done: readonly Group[]): Standing {
    const closed = new Set(done.flatMap(({ members }) => members.map(({ id }) => id)));
    const after = byRule.map((tally) =>
      closed.has(tally.id)
        ? { ...tally, failing: 0, passing: tally.passing + tally.failing }
        : tally,
    );
    return { score: scoreOf(after), grade: gradeOf(after, unread) };
  }

  const groups = groupByChange(tallies)
    .map((group) => ({
      ...group,
      priority: group.members.reduce<Priority>((a, { priority: b }) => (a < b ? a : b), 3),
      points: group.members.reduce(
        (sum, { rule_code, failing }) => sum + failing * (worth.get(rule_code) ?? 0),
        0,
      ),
    }))
    .toSorted((a, b) => b.points - a.points || a.lead.failing - b.lead.failing);
  const inSequence = (chosen: typeof groups): FixAction[] =>
    chosen.map((group, index) => ({
      ...describe(group),
      priority: group.priority,
      points: group.points,
      after: standingAfter(chosen.slice(0, index + 1)),
    }));

  // The grade follows the most urgent failure, so each of these is needed and no other helps.
  const worst = Math.min(...groups.map(({ priority }) => priority));
  const needed = groups.filter(({ priority }) => priority === worst);
  return {
    ...standingAfter([]),
    byScore: inSequence(groups.slice(0, BY_SCORE_LISTED)),
    toNextGrade: {
      actions: inSequence(needed.slice(0, TO_NEXT_GRADE_LISTED)),
      total: needed.length,
      after: standingAfter(needed),
    },
  };
}

/** Puts each open opportunity in exactly one group. */
function groupByChange(tallies: readonly Tally[]): Group[] {
  const open = tallies.filter(({ failing }) => failing > 0);
  const grouped = new Map<Tally, Group>();
  for (const [rule, others] of ALSO_CLOSES) {
    // An exempted asset stays as it is, and so may whatever follows from it.
    const leads = open.filter(({ rule_code, exempted }) => rule_code === rule && exempted === 0);
    for (const lead of leads.filter((each) => !grouped.has(each))) {
      const reached = tallies.filter(
        ({ source_id, rule_code }) => source_id === lead.source_id && others.includes(rule_code),
      );
      const group = {
        lead,
        members: [lead, ...reached.filter((each) => each.failing > 0 && !grouped.has(each))],
        overridesExempted: reached.reduce((sum, { exempted }) => sum + exempted, 0),
      };
      for (const member of group.members) grouped.set(member, group);
    }
  }
  const alone = (lead: Tally): Group => ({ lead, members: [lead], overridesExempted: 0 });
  return [...new Set(open.map((tally) => grouped.get(tally) ?? alone(tally)))];
}

function describe({
  lead,
  members,
  overridesExempted,
}: Group): Omit<FixAction, 'priority' | 'points' | 'after'> {
  return {
    oppo_id: lead.id,
    rule_code: lead.rule_code,
    title: lead.info.title,
    has_remediation_steps: lead.info.steps.length > 0,
    platform: lead.source.platform,
    integration_id: lead.source_id,
    account_name: sourceName(lead.source),
    closes: members.map(({ id, info, failing }) => ({
      oppo_id: id,
      title: info.title,
      findings: failing,
    })),
    overridesExempted,
    changes: lead.failing,
    effort: lead.failing <= 3 ? 'small' : lead.failing <= 20 ? 'medium' : 'large',
  };
}
