import type { z } from 'zod';

/** A provider's reply. The error names the field that is wrong, and quotes none of the reply. */
export function parseReply<Schema extends z.ZodType>(
  schema: Schema,
  reply: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(reply);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0]?.path.findLast((part) => typeof part === 'string');
  throw new Error(
    field ? `${field} is missing or has an unknown value.` : 'it has an unknown form.',
  );
}

/** For a field that only some rules need, so that its absence hides no more than those. */
export function known<Value>(value: Value | null | undefined, field: string): Value {
  if (value === null || value === undefined) throw new Error(`${field} is missing.`);
  return value;
}
