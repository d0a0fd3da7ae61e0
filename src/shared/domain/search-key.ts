/** Lower-cased in code, because the two databases disagree beyond ASCII. */
export function searchKey(text: string): string {
  return text.toLowerCase().slice(0, 512).toWellFormed();
}
