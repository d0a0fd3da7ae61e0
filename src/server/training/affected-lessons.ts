import { z } from 'zod';
import type { CompanyDb } from '../db/tenant.ts';
import { IN_TAB } from '../findings/tabs.ts';
import { LESSONS } from './course.ts';

const storedFacts = z.object({
  training: z.object({ overdue: z.array(z.object({ videoId: z.string() })) }),
});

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
