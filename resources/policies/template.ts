export interface PolicyTemplate {
  /** Stored with each policy made from it, so it never changes. */
  key: string;
  title: string;
  summary: string;
  /** Markdown, in which {company} stands for the company's name. */
  body: string;
}
