/** A stranger's text, made safe and short for a sentence. */
export function quoted(text: string): string {
  const plain = text.replaceAll(/[^ -~]/g, (each) => {
    return `\\x${each.charCodeAt(0).toString(16).padStart(2, '0')}`;
  });
  return `"${plain.length > 200 ? `${plain.slice(0, 200)}…` : plain}"`;
}
