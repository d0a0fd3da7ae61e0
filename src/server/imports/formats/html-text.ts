import { parseFragment, type DefaultTreeAdapterTypes as Html } from 'parse5';

/** Far more than is kept, and little enough that no nesting can be slow to parse. */
const LONGEST = 8000;
const BREAKS = new Set(['br', 'p', 'div', 'ul', 'ol', 'li', 'tr', 'td']);

/** The words of a piece of HTML, on one line. */
export function htmlText(html: string): string {
  const words = [];
  const waiting: Html.Node[] = [parseFragment(html.slice(0, LONGEST))];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if ('value' in node) words.push(node.value);
    if (BREAKS.has(node.nodeName)) words.push(' ');
    if ('childNodes' in node) waiting.push(...node.childNodes.toReversed());
  }
  return words.join('').replace(/\s+/g, ' ').trim();
}
