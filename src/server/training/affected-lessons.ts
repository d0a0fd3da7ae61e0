import { z } from 'zod';
import type { Opportunity } from '../../shared/contract/opportunities.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { IN_TAB } from '../findings/tabs.ts';
import { LESSONS } from './course.ts';

const storedFacts = z.object({
  training: z.object({ overdue: z.array(z.object({ videoId: z.string() })) }),
});

/** Apart from `readOpportunities`, whose other callers should not pay for reading learners. */
export async function withLessons(
  db: CompanyDb,
  opportunities: readonly Opportunity[],
): Promise<Opportunity[]> {
  const all = [];
  for (const each of opportunities) {
    const isLate = each.platform === 'SECURITY_TRAINING' && each.label === 'Open';
    const lessons = isLate && (await readAffectedLessons(db, each.integration_id, each.rule_code));
    all.push(lessons ? { ...each, lessons: lessons.map(({ title }) => title) } : each);
  }
  return all;
}

/** From the findings, so that whoever is exempted is left out. */
export async function readAffectedLessons(
  db: CompanyDb,
  sourceId: string,
  ruleCode: string,
): Promise<{ videoId: string; title: string; late: number }[]> {
  const rows = await db
    .selectFrom('findings')
    .leftJoin('exemptions', 'exemptions.id', 'findings.id')
    .innerJoin('assets', 'assets.id', 'findings.asset_id')
    .select('assets.facts')
    .where('findings.source_id', '=', sourceId)
    .where('findings.rule_code', '=', ruleCode)
    .where(IN_TAB.nonCompliant)
    .execute();
  const overdue = rows.flatMap(
    ({ facts }) => storedFacts.parse(JSON.parse(facts)).training.overdue,
  );
  return LESSONS.map(({ id, title }) => ({
    videoId: id,
    title,
    late: overdue.filter(({ videoId }) => videoId === id).length,
  })).filter(({ late }) => late > 0);
}
