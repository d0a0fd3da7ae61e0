import { z } from 'zod';
import { assignee } from '../../shared/contract/opportunities.ts';
import { gapSchema } from '../../shared/domain/verdict.ts';
import { jsonColumn } from '../db/json-column.ts';

export const gapColumn = jsonColumn(gapSchema);

export const factsColumn = jsonColumn(z.record(z.string(), z.unknown()));

export const resourcesColumn = jsonColumn(
  z.array(z.object({ asset_external_id: z.string(), name: z.string() })),
);

export const assigneesColumn = jsonColumn(z.array(assignee));

/** By rule code: failing, passing and exempted. */
export const dailyCountsColumn = jsonColumn(
  z.record(z.string(), z.tuple([z.number(), z.number(), z.number()])),
);

export const reportColumn = jsonColumn(
  z.object({
    gaps: z.array(gapSchema),
    dataTimes: z.array(z.object({ label: z.string(), at: z.number() })),
  }),
);
