/** The `name=value; …` form of DKIM, DMARC and MTA-STS records. Parts that are no tag are skipped. */
export function tagsOf(record: string): [name: string, value: string][] {
  return record.split(';').flatMap((part) => {
    const at = part.indexOf('=');
    return at < 0 ? [] : [[part.slice(0, at).trim().toLowerCase(), part.slice(at + 1).trim()]];
  });
}
