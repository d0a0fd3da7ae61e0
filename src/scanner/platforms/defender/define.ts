import { z } from 'zod';
import { readBuilders, type Reads } from '../../engine/read.ts';
import { ruleBuilder } from '../../engine/rule.ts';
import type { DefenderClient } from './client.ts';
import type { DefenderFacts } from './facts.ts';

export const { listing, detail } = readBuilders<DefenderClient, DefenderFacts>();

export const defineRule = ruleBuilder<DefenderFacts>();

export type DefenderReads<Names extends keyof DefenderFacts> = Reads<
  DefenderClient,
  DefenderFacts,
  Pick<DefenderFacts, Names>
>;

export const DOCS = 'https://learn.microsoft.com/en-us/defender-endpoint';

export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text || null);

/** Defender writes up to seven decimals, and the year 1 for no date at all. */
export const optionalTime = optionalText.transform((text) =>
  Date.parse(text ?? '') > 0 ? new Date(text ?? '').toISOString() : null,
);

/** One of these words in any letter case, or else null. */
export function oneOf<Word extends string>(words: readonly Word[]): z.ZodType<Word | null> {
  return optionalText.transform(
    (text) => words.find((word) => word.toLowerCase() === text?.toLowerCase()) ?? null,
  );
}
