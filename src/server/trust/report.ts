import type { ReportRule, TrustReport } from '../../shared/contract/trust.ts';
import { isInArea, type Area } from '../../shared/domain/area.ts';
import { DAY } from '../../shared/domain/time.ts';
import { isStale } from '../../shared/offline/ages.ts';
import type { Company } from '../companies/create.ts';
import { isRead, readPosture, TREND_DAYS, type Posture } from '../dashboard/posture.ts';
import type { ServerDb } from '../db/database.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo, type CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import { openByPriority } from '../opportunities/history.ts';
import { listRuleSettings } from '../rule-settings/list.ts';
import { sourceName } from '../sources/queries.ts';
import { readDocuments } from './documents.ts';
import { describeRules } from './report-rules.ts';
import { isCompliant, resultsByRule } from './rule-results.ts';
import { ownerShowsNames, textsForReader } from './rule-texts.ts';

/** A rule belongs to the first that has it. */
const CATEGORIES: [Area, string][] = [
  ['cloud', 'Cloud'],
  ['email', 'Email'],
  ['saas', 'SaaS'],
  ['identity', 'People'],
  ['endpoint', 'Endpoints'],
  ['web', 'Websites'],
];
const OTHER = 'Other';

type Heading = Pick<
  TrustReport,
  'companyId' | 'companyName' | 'companyLogo' | 'grade' | 'score' | 'measuredAt'
>;

export function headingOf(company: Company, posture: Posture, now: number): Heading {
  return {
    companyId: company.id,
    companyName: company.name,
    companyLogo: company.logo_id,
    grade: { ...posture.grade, isStale: isStale(posture.checkedAt, now) },
    score: posture.score,
    measuredAt: isoTime(posture.checkedAt),
  };
}

/** The same for the owner as for every reader. `names` overrides the owner's setting. */
export async function readReport(
  server: ServerDb,
  company: Company,
  now: number,
  names?: 'shown' | 'hidden',
): Promise<TrustReport> {
  const db = scopeTo(server, company.id);
  const showsAssetNames = names ? names === 'shown' : await ownerShowsNames(db);
  const posture = await readPosture(db, now);
  const results = [...resultsByRule(posture.tallies).values()];
  const rules = await describeRules(db, results, showsAssetNames);
  const people = await db
    .selectFrom('people')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('is_hidden', '=', 0)
    .executeTakeFirstOrThrow();
  return {
    ...headingOf(company, posture, now),
    ownerEmail: await ownerEmailOf(server, company.id),
    isSample: company.is_sample === 1,
    showsAssetNames,
    coverage: posture.coverage,
    open: openByPriority(results.map(({ first, counts }) => ({ ...first, ...counts }))),
    trend: posture.trend.map(({ date, score }) => ({ date, score })),
    userAssetsCount: people.count,
    nonCompliant: rules.filter(({ counts }) => counts.failing > 0),
    compliant: rules.filter(({ counts }) => isCompliant(counts)),
    exemptions: rules.filter(({ counts }) => counts.exempted > 0),
    notChecked: rules.filter(({ counts }) => counts.unknown > 0),
    fixed: await readFixed(db, rules, now),
    changedRules: (await listRuleSettings(db)).map((change) => ({
      ...change,
      title: textsForReader({ code: change.ruleCode, title: change.title }, showsAssetNames).title,
    })),
    categoriesWithCount: categoriesOf(rules),
    connection: connectionsOf(posture.sources, showsAssetNames),
    documents: await readDocuments(db),
  };
}

async function ownerEmailOf(db: ServerDb, companyId: string): Promise<string | null> {
  const admin = await db
    .selectFrom('memberships')
    .innerJoin('users', 'users.id', 'memberships.user_id')
    .select('users.email')
    .where('memberships.company_id', '=', companyId)
    .where('memberships.role', '=', 'ADMIN')
    .orderBy('users.created_at')
    .orderBy('users.id')
    .executeTakeFirst();
  return admin?.email ?? null;
}

async function readFixed(
  db: CompanyDb,
  rules: readonly ReportRule[],
  now: number,
): Promise<TrustReport['fixed']> {
  const rows = await db
    .selectFrom('findings')
    .select((eb) => [
      'rule_code',
      eb.fn.countAll<number>().as('count'),
      eb.fn.max('fixed_at').as('at'),
    ])
    .where('fixed_at', '>=', now - TREND_DAYS * DAY)
    .where('state', '=', 'pass')
    .where('gap', 'is', null)
    .groupBy('rule_code')
    .orderBy('at', 'desc')
    .orderBy('rule_code')
    .execute();
  const titles = new Map(rules.map((rule) => [rule.rule_code, rule.rule_display_name]));
  return rows.flatMap(({ rule_code, count, at }) => {
    const title = titles.get(rule_code);
    return title && at ? { rule_code, rule_display_name: title, count, at: isoTime(at) } : [];
  });
}

function categoriesOf(rules: readonly ReportRule[]): TrustReport['categoriesWithCount'] {
  const byName = Map.groupBy(
    rules,
    ({ platform, rule_code }) =>
      CATEGORIES.find(([area]) => isInArea(area, platform, rule_code))?.[1] ?? OTHER,
  );
  return [...CATEGORIES.map(([, name]) => name), OTHER].flatMap((name) => {
    const counts = byName.get(name)?.map((rule) => rule.counts);
    if (!counts) return [];
    const nonCompliant = counts.filter(({ failing }) => failing > 0).length;
    return {
      name,
      nonCompliant,
      compliant: counts.filter(isCompliant).length,
      total: counts.length,
    };
  });
}

/** An account's name, or its number among those of its platform. */
export function accountName(
  source: Row<'sources'>,
  all: readonly Row<'sources'>[],
  showsNames: boolean,
): string {
  if (showsNames) return sourceName(source);
  const alike = all.filter(({ platform }) => platform === source.platform);
  return `Account ${alike.findIndex(({ id }) => id === source.id) + 1}`;
}

function connectionsOf(
  sources: readonly Row<'sources'>[],
  showsNames: boolean,
): TrustReport['connection'] {
  // The built-in source only repeats the accounts of the others.
  return sources
    .filter(({ platform }) => platform !== 'PARAPET')
    .map((source) => ({
      platform: source.platform,
      name: accountName(source, sources, showsNames),
      checkedAt: isoTime(source.last_scan_at),
      isRead: isRead(source),
      isSelfReported: source.platform === 'CHECKLIST',
    }));
}
