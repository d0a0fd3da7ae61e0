import type { z } from 'zod';

export const WHAT_IS_READ =
  "Import Prowler's .ocsf.json, the ScubaResults JSON of ScubaGear or ScubaGoggles, or what nuclei -jsonl writes.";

/** What is wrong at the place being read. The reader adds the file's name and the line. */
export class BadResult extends Error {
  readonly cure: string;
  line: number | undefined;

  constructor(message: string, cure = 'Export the results again, and import that file.') {
    super(message);
    this.name = 'BadResult';
    this.cure = cure;
  }
}

export function parseResult<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const field = error.issues[0]?.path.join('.');
  throw new BadResult(`The result that starts here has no usable "${field}".`);
}
