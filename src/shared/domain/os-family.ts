const FAMILIES = [
  ['Windows', /windows/i],
  ['macOS', /mac\s?os|os x|darwin/i],
  ['Linux', /linux|ubuntu|debian|cent\s?os|red\s?hat|rhel|suse|sles|fedora|rocky|alma/i],
] as const;

/** Platforms spell one system in many ways. Undefined for one that is none of these. */
export function osFamily(os: string | null): string | undefined {
  return FAMILIES.find(([, pattern]) => pattern.test(os ?? ''))?.[0];
}
