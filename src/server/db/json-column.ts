import type { z } from 'zod';
import { compiledParser } from '../compiled-parser.ts';

export interface JsonColumn<Value> {
  read: (text: string) => Value;
  write: (value: Value) => string;
}

/** JSON that SQL never inspects, checked as it comes back out. */
export function jsonColumn<Value>(schema: z.ZodType<Value>): JsonColumn<Value> {
  const parse = compiledParser(schema);
  return {
    read: (text) => parse(JSON.parse(text)),
    write: (value) => JSON.stringify(value),
  };
}
