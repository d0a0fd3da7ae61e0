import { Unread } from '../../../../engine/read.ts';
import type { Judgement } from '../../../../engine/rule.ts';
import { inWords } from '../../../../engine/wording.ts';

/** A key is named by its id, and people know it by its alias. No verdict rests on that. */
export function withAliases(judgement: Judgement, aliases: string[] | Unread): Judgement {
  if (judgement.verdict === 'unknown' || aliases instanceof Unread || aliases.length === 0)
    return judgement;
  return { ...judgement, evidence: `${judgement.evidence} The key is ${inWords(aliases)}.` };
}
