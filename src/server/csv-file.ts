/** Without the byte-order mark Excel misreads every name beyond ASCII. */
export function csvFile(
  fileName: string,
  text: string,
): { fileName: string; contentType: string; content: Uint8Array<ArrayBuffer> } {
  return {
    fileName,
    contentType: 'text/csv; charset=utf-8',
    content: new TextEncoder().encode(`\uFEFF${text}`),
  };
}
