import { Tokenizer, TokenizerMode } from 'parse5';
import type { Reply } from '../net/http.ts';

/** Elements whose content is text, however much it looks like tags. */
const TEXT_ELEMENTS = ['script', 'style', 'title', 'textarea', 'noscript', 'xmp', 'iframe'];
const HEAD_ELEMENTS = 'html head meta link base title script style noscript template'.split(' ');

export interface Tag {
  name: string;
  attributes: Partial<Record<string, string>>;
  isInHead: boolean;
}

export function isHtml({ headers, body }: Reply): boolean {
  const type = headers['content-type']?.at(-1);
  return type
    ? /^(text\/html|application\/xhtml)/i.test(type)
    : /^\s*<(!doctype )?html/i.test(body);
}

function skip(): void {}

/** A page's start tags. No tree is built, which for a deeply nested page would take minutes. */
export function tagsOf(reply: Reply): Tag[] {
  if (!isHtml(reply)) return [];
  const tags: Tag[] = [];
  let isInHead = true;
  const tokenizer: Tokenizer = new Tokenizer(
    {},
    {
      onStartTag: ({ tagName: name, attrs }) => {
        isInHead &&= HEAD_ELEMENTS.includes(name);
        const attributes = Object.fromEntries(attrs.map((each) => [each.name, each.value]));
        tags.push({ name, attributes, isInHead });
        if (TEXT_ELEMENTS.includes(name)) tokenizer.state = TokenizerMode.RAWTEXT;
      },
      onEndTag: skip,
      onComment: skip,
      onDoctype: skip,
      onEof: skip,
      onCharacter: skip,
      onNullCharacter: skip,
      onWhitespaceCharacter: skip,
    },
  );
  tokenizer.write(reply.body, true);
  return tags;
}

/** The contents of the meta tags whose attribute `key` has this value. */
export function metaContents(tags: Tag[], key: 'name' | 'http-equiv', value: string): string[] {
  return tags
    .filter(({ name, attributes }) => name === 'meta' && attributes[key]?.toLowerCase() === value)
    .flatMap(({ attributes }) => attributes.content ?? []);
}
