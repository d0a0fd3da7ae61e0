/** Makes each of people's names a file name that any system can save, and that no other has. */
export function fileNamer(): (given: string) => string {
  const taken = new Set<string>();
  return (given) => {
    const safe = given.replaceAll(/[\p{Cc}\p{Cf}<>:"/\\|?*]/gu, '_').replace(/^[. ]+/, '');
    const dot = safe.includes('.') ? safe.lastIndexOf('.') : safe.length;
    // 255 bytes is the limit, and a character can take four.
    const stem = Array.from(safe.slice(0, dot)).slice(0, 60).join('');
    for (let copy = 1; ; copy++) {
      const name = `${stem}${copy > 1 ? ` (${copy})` : ''}${safe.slice(dot)}`;
      if (taken.has(name.toLowerCase())) continue;
      taken.add(name.toLowerCase());
      return name;
    }
  };
}
