import { z } from 'zod';
import { isAssistantLink } from '../../shared/domain/assistant-links.ts';
import type { Linked } from './briefs.ts';

const MOST_LINKS = 12;
const SHORTEST_TITLE = 4;

const linked = z.object({
  title: z.string(),
  link: z.string().refine(isAssistantLink),
  account: z.string().optional(),
});

/** What the tools returned and the answer names without linking, since a model may forget to. */
export function unlinkedMentions(answer: string, results: readonly unknown[]): Linked[] {
  const text = answer.toLowerCase();
  const mentioned = new Map<string, Linked>();
  JSON.stringify(results, (key, value: unknown) => {
    const thing = linked.safeParse(value).data;
    const isNamed =
      thing && thing.title.length >= SHORTEST_TITLE && text.includes(thing.title.toLowerCase());
    if (isNamed && !answer.includes(`](${thing.link})`) && !mentioned.has(thing.link)) {
      const title = thing.account ? `${thing.title} (${thing.account})` : thing.title;
      mentioned.set(thing.link, { title, link: thing.link });
    }
    // An asset's facts are other people's text, and could be shaped like one of ours.
    return key === 'facts' ? undefined : value;
  });
  return [...mentioned.values()].slice(0, MOST_LINKS);
}
