import { z } from 'zod';
import { coverage, grade, score } from '../../shared/contract/dashboard.ts';
import { platformCode } from '../../shared/contract/fields.ts';
import { priorityCounts } from '../../shared/contract/opportunities.ts';
import { isBuiltIn } from '../../shared/domain/platform.ts';
import { isRead, readPosture } from '../dashboard/posture.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';

export const postureColumn = jsonColumn(
  z.object({
    grade: grade.omit({ isStale: true }),
    score,
    coverage,
    open: priorityCounts,
    /** Ends on the day of `madeAt`. */
    trend: z.array(score),
    connections: z.number(),
    brokenConnections: z.number(),
    isEverySourceRead: z.boolean(),
    checkedAt: z.number().nullable(),
    madeAt: z.number(),
  }),
);

/** Each rule that fails or was not fully read: its code, platform, failing assets and worst opportunity. */
export const rulesColumn = jsonColumn(
  z.array(z.tuple([z.string(), platformCode, z.number(), z.string()])),
);

export async function summarize(db: CompanyDb, now: number): Promise<Row<'summaries'>> {
  const { tallies, sources, trend, ...posture } = await readPosture(db, now);
  const unsettled = tallies.filter(({ failing, unknown }) => failing + unknown > 0);
  const connected = sources.filter(({ platform }) => !isBuiltIn(platform));
  return {
    posture: postureColumn.write({
      grade: posture.grade,
      score: posture.score,
      coverage: posture.coverage,
      open: posture.open,
      trend: trend.map((day) => day.score),
      connections: connected.length,
      brokenConnections: sources.filter(({ last_error }) => last_error !== null).length,
      isEverySourceRead: connected.length > 0 && sources.every(isRead),
      checkedAt: posture.checkedAt,
      madeAt: now,
    }),
    rules: rulesColumn.write(
      [...Map.groupBy(unsettled, ({ rule_code }) => rule_code)].flatMap(
        ([rule, [worst, ...others]]) =>
          worst
            ? [
                [
                  rule,
                  worst.source.platform,
                  others.reduce((sum, { failing }) => sum + failing, worst.failing),
                  worst.id,
                ],
              ]
            : [],
      ),
    ),
  };
}

/** Ends every write that changes a company's sources or counts. */
export async function refreshSummary(db: CompanyDb, now: number): Promise<void> {
  const summary = await summarize(db, now);
  await db
    .insertInto('summaries')
    .values(summary)
    .onConflict((conflict) => conflict.column('company_id').doUpdateSet(summary))
    .execute();
}
