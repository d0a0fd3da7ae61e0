export interface TemplateItem {
  /** Ends the rule's code, under which answers are stored, so it never changes. */
  key: string;
  priority: 1 | 2 | 3;
  /** Names the opportunity. */
  title: string;
  /** The safe answer is yes. */
  question: string;
  why: string;
  where: string;
}

export interface Template {
  name: string;
  summary: string;
  /** General guidance on the subject, from its vendor where it has one. */
  link: string;
  items: readonly TemplateItem[];
}
