import { z } from 'zod';
import { PLATFORM_CODES } from '../domain/platform.ts';
import { PRIORITIES } from '../domain/priority.ts';

/** PostgreSQL cannot store NUL, so no text may hold one. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .max(maxLength, `Use at most ${maxLength} characters.`)
    .refine((value) => !value.includes('\0'), 'Remove the NUL character.');
}

export function requiredText(whenEmpty: string, maxLength: number): z.ZodString {
  return text(maxLength).min(1, whenEmpty);
}

/** A list that a query string spells `a,b`. */
export function commaList<Item extends z.ZodType>(
  item: Item,
): z.ZodType<z.output<Item>[], z.input<Item>[] | string> {
  return z.preprocess(
    (value: z.input<Item>[] | string) =>
      typeof value === 'string' ? value.split(',').filter(Boolean) : value,
    z.array(item).max(200),
  );
}

export const id = text(64).min(1);
export const ruleCode = text(100).min(1);
export const externalId = text(2048).min(1);
export const platformCode = z.enum(PLATFORM_CODES);
export const priority = z.literal(PRIORITIES);
export const time = z.iso.datetime({ offset: true });
export const count = z.int().nonnegative();
export const done = z.object({ success: z.literal(true) });

export const email = requiredText('Email is required!', 254)
  .toLowerCase()
  .pipe(z.email('Please enter a correct email.'));

export const page = {
  limit: z.coerce.number<number>().int().min(1).max(1000).default(100),
  cursor: text(4096).optional(),
  search: text(200).optional(),
};

export const download = z.object({
  fileName: z.string(),
  contentType: z.string(),
  content: z.instanceof(Uint8Array),
  contentRange: z.string().optional().describe('Where only a part was asked for.'),
});

/** The `content` of an upload route's input. */
export const uploadedContent = z.custom<Blob | ReadableStream<Uint8Array>>();

/** A password that is being checked rather than chosen. */
export const givenPassword = z.string().min(1, 'Password is required!').max(256);

/** Whether a mail went out, and why not. `error` is null too where no SMTP server is set up. */
export const delivery = z.object({ isSent: z.boolean(), error: z.string().nullable() });

export type Delivery = z.infer<typeof delivery>;
