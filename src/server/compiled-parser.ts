import { z } from 'zod';

/** Zod's own walk makes several objects for each field, which for a long list is most of the work. */
export function compiledParser<Value>(schema: z.ZodType<Value>): (value: unknown) => Value {
  let compiled: z.ZodType<Value> | undefined;
  // Compiling every schema at start would delay it, and most are never used.
  return (value) => (compiled ??= z.compile(schema)).parse(value);
}
