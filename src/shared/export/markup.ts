export interface Markup {
  readonly source: string;
}

type Content = Markup | readonly Markup[] | string | number | false | null | undefined;

function sourceOf(content: Content): string {
  if (content === false || content === null || content === undefined) return '';
  if (typeof content !== 'object') {
    return String(content).replaceAll(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  }
  return 'source' in content ? content.source : content.map(({ source }) => source).join('');
}

/** HTML in which whatever is not itself markup is escaped. Attributes must be quoted. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return { source: parts.map((part, place) => part + sourceOf(contents[place])).join('') };
}
