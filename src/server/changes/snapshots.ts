import { z } from 'zod';
import { findingState, type FactChange } from '../../shared/contract/changes.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';

const LONGEST_VALUE = 2000;

export const findingSnapshot = jsonColumn(findingState);

export const exemptionSnapshot = jsonColumn(z.object({ reason: z.string() }));

export const assetSnapshot = jsonColumn(
  z.object({
    name: z.string(),
    region: z.string().nullable(),
    isGone: z.boolean(),
    facts: z.record(z.string(), z.unknown()),
  }),
);

/** Of an asset's event. An asset that has just appeared has nothing to be compared with. */
export function changedFacts({
  before,
  after,
}: Pick<Row<'events'>, 'before' | 'after'>): FactChange[] {
  if (before === null || after === null) return [];
  const [was, is] = [valuesOf(before), valuesOf(after)];
  return [...new Set([...was.keys(), ...is.keys()])]
    .filter((name) => was.get(name) !== is.get(name))
    .map((name) => ({ name, before: cut(was.get(name)), after: cut(is.get(name)) }));
}

/** Facts that are plain objects are compared field by field, so that one changed flag stands out. */
function valuesOf(snapshot: string): Map<string, string> {
  const { name, region, facts } = assetSnapshot.read(snapshot);
  const fields = Object.entries({ name, region, ...facts }).flatMap<[string, unknown]>(
    ([fact, value]) =>
      typeof value === 'object' && value !== null && !Array.isArray(value)
        ? Object.entries(value).map(([field, part]): [string, unknown] => [
            `${fact}.${field}`,
            part,
          ])
        : [[fact, value]],
  );
  return new Map(fields.map(([key, value]) => [key, JSON.stringify(value)]));
}

function cut(value: string | undefined): string | null {
  if (value === undefined) return null;
  return value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE).toWellFormed()}…` : value;
}
