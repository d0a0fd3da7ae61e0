const TOPICS = [
  ['changes', /\b(changed|changes|what.s new|what is new|happened|since)\b/],
  ['overdue', /\b(overdue|late|due)\b/],
  ['riskiest', /\b(riskiest|most (at )?risk|highest risk|who\b.*\brisk)/],
  ['grade', /\b(grade|score|rating)\b/],
  ['first', /\b(first|next|start|begin|urgent|priorit\w*|most important|plan)\b/],
] as const;

const SPANS = [
  [/today/, 0],
  [/yesterday/, 1],
  [/month/, 29],
] as const;

const ASKS_FOR_A_FIX = /\b(?:fix|remediate|resolve|close|explain|about)\b(.*)/;
const FILLER = new Set(
  'the this that it a an our my for on in of to finding findings issue issues please'.split(' '),
);
const LONGEST_SEARCH = 200;

export type Topic = (typeof TOPICS)[number][0];

export interface KeyWords {
  topic: Topic | undefined;
  /** What follows a word such as "fix", to look for among opportunities. It may be empty. */
  search: string;
  /** Titles and names hold topics' words too: "How do I fix Record changes with AWS Config?" */
  mayNameOne: boolean;
  daysBack: number;
}

export function keyWordsOf(question: string): KeyWords {
  const asked = question.toLowerCase().replace(/\s+/g, ' ').trim();
  const search = (ASKS_FOR_A_FIX.exec(asked)?.[1] ?? '')
    .split(/[ ?!,"“”]|\.+(?=$|[ ?!,"“”])/)
    .filter((word) => word !== '' && !FILLER.has(word))
    .join(' ')
    .slice(0, LONGEST_SEARCH);
  return {
    topic: TOPICS.find(([, pattern]) => pattern.test(asked))?.[0],
    search,
    mayNameOne: asked.startsWith('how') && search.includes(' '),
    daysBack: SPANS.find(([pattern]) => pattern.test(asked))?.[1] ?? 6,
  };
}
