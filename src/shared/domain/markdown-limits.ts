const TOO_DEEP = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){21}|^[ \t]{81,}\S/m;

/** Why a text is refused, if it is. Far past these limits, laying it out takes minutes. */
export function excessIn(markdown: string): string | undefined {
  const lines = markdown.split(/\r\n?|\n/);
  if (lines.length > 2000) return 'Use at most 2,000 lines.';
  if (TOO_DEEP.test(markdown)) return 'Nest lists and quotes at most 20 deep.';
  if (lines.some((line) => line.split('|').length > 22))
    return 'Use at most 20 columns in a table.';
  if (markdown.split(/\n\s*\n/).some((block) => block.split(/[*_[~`<]/).length > 1000)) {
    return 'Use under 1,000 formatting marks in one paragraph, list or table.';
  }
  return undefined;
}
