/** Whether `pattern` matches everything that `other` does. Both may hold the wildcards * and ?. */
export function covers(pattern: string, other: string): boolean {
  let at = 0;
  let star = -1;
  let resumeAt = 0;
  for (let index = 0; index < other.length;) {
    if (pattern[at] === '*') {
      star = at++;
      resumeAt = index;
    } else if (pattern[at] === other[index] || (pattern[at] === '?' && other[index] !== '*')) {
      at += 1;
      index += 1;
    } else if (star >= 0) {
      at = star + 1;
      index = ++resumeAt;
    } else {
      return false;
    }
  }
  return /^\**$/.test(pattern.slice(at));
}

export function hasWildcard(pattern: string): boolean {
  return /[*?]/.test(pattern);
}

/** Errs towards true: it compares only what comes before the first wildcard of each. */
export function mayOverlap(a: string, b: string): boolean {
  if (!hasWildcard(a)) return covers(b, a);
  if (!hasWildcard(b)) return covers(a, b);
  const [startA = '', startB = ''] = [a, b].map((pattern) => pattern.split(/[*?]/)[0]);
  return startA.startsWith(startB) || startB.startsWith(startA);
}
