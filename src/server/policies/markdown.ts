import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { parseFragment } from 'parse5';
import type { Content } from 'pdfmake/interfaces.js';
import { BRAND, CONTENT_WIDTH, HAIRLINE, MUTED } from '../pdf/palette.ts';
import { pdfTable } from '../pdf/table.ts';

const CELL_PADDING = 8;
const MOST_COLUMNS = 12;

function withoutEntities(text: string): string {
  return text.replace(/&#?\w+;/g, (entity) => {
    const [node] = parseFragment(entity).childNodes;
    return node && 'value' in node ? node.value : entity;
  });
}

/** pdfmake takes minutes to wrap one endless word. Chinese and Japanese wrap without spaces. */
function breakable(text: string): string {
  return text.replace(/[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{200}/gu, '$& ');
}

/** A task's box comes as a block of its own, and belongs on its line. */
function withBoxInline([box, line, ...rest]: readonly MarkedToken[]): Token[] {
  if (box?.type !== 'checkbox' || line?.type !== 'text')
    return [box, line, ...rest].filter((token) => token !== undefined);
  return [{ ...line, tokens: [box, line] }, ...rest];
}

function inline(tokens: readonly Token[]): Content[] {
  return (tokens as MarkedToken[]).map((token): Content => {
    switch (token.type) {
      case 'strong':
        return { text: inline(token.tokens), bold: true };
      case 'em':
        return { text: inline(token.tokens), italics: true };
      case 'del':
        return { text: inline(token.tokens), decoration: 'lineThrough' };
      case 'codespan':
        return { text: breakable(token.text), style: 'code' };
      case 'br':
        return '\n';
      case 'link':
        return /^(https?|mailto):/i.test(token.href)
          ? { text: inline(token.tokens), link: token.href, color: BRAND }
          : { text: inline(token.tokens) };
      case 'text':
        return token.tokens
          ? { text: inline(token.tokens) }
          : breakable(withoutEntities(token.text)).replaceAll('\n', ' ');
      case 'escape':
      case 'image':
        return breakable(token.text);
      default:
        return breakable(token.raw);
    }
  });
}

/** Columns share the width by how much they hold. Too many for a page become lines of text. */
function table({ header, rows }: Tokens.Table, width: number): Content {
  if (header.length > MOST_COLUMNS) {
    return [header, ...rows].map((cells) => ({
      text: cells.flatMap(({ tokens }) => [...inline(tokens), ' | ']),
      margin: [0, 0, 0, 4],
    }));
  }
  const weights = header.map((_, column) =>
    Math.sqrt(Math.max(8, ...[header, ...rows].map((cells) => cells[column]?.text.length ?? 0))),
  );
  const unit =
    (width - CELL_PADDING * header.length) / weights.reduce((sum, weight) => sum + weight);
  return pdfTable(
    header.map(({ tokens }) => ({ text: inline(tokens), bold: true })),
    weights.map((weight) => weight * unit),
    rows.map((cells) => cells.map(({ tokens }) => ({ text: inline(tokens) }))),
  );
}

const INDENT = 16;

function blocks(tokens: readonly Token[], width: number): Content[] {
  return (tokens as MarkedToken[]).flatMap((token): Content[] => {
    switch (token.type) {
      case 'space':
      case 'def':
        return [];
      case 'heading':
        return [
          {
            text: inline(token.tokens),
            style: token.depth <= 2 ? 'heading' : 'subheading',
          },
        ];
      case 'paragraph':
        return [{ text: inline(token.tokens), margin: [0, 0, 0, 7] }];
      case 'list': {
        const items = token.items.map((item): Content => ({
          stack: blocks(withBoxInline(item.tokens as MarkedToken[]), width - INDENT),
          margin: [0, 0, 0, 3],
        }));
        return [
          {
            ...(token.ordered ? { ol: items, start: Number(token.start) } : { ul: items }),
            margin: [0, 0, 0, 6],
          },
        ];
      }
      case 'table':
        return [table(token, width)];
      case 'blockquote':
        return [
          { stack: blocks(token.tokens, width - INDENT), color: MUTED, margin: [INDENT, 0, 0, 0] },
        ];
      case 'code':
        return [
          {
            text: breakable(token.text),
            style: 'code',
            preserveLeadingSpaces: true,
            margin: [0, 0, 0, 7],
          },
        ];
      case 'hr':
        return [
          {
            canvas: [{ type: 'line', x1: 0, y1: 0, x2: width, y2: 0, lineColor: HAIRLINE }],
            margin: [0, 4, 0, 10],
          },
        ];
      default:
        return [{ text: inline([token]) }];
    }
  });
}

/** As on screen, HTML stays text and an image gives only its description. */
export function markdownContent(markdown: string): Content[] {
  return blocks(Lexer.lex(markdown), CONTENT_WIDTH);
}
