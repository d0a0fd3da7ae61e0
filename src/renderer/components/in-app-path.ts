const BASE = 'https://app.invalid';

/** The path, if following it stays inside the app. */
export function inAppPath(path: string | null): string | null {
  if (!path?.startsWith('/') || !URL.canParse(path, BASE)) return null;
  const url = new URL(path, BASE);
  // "/.//host" resolves here, but its path would name another host when used again.
  if (url.origin !== BASE || url.pathname.startsWith('//')) return null;
  return url.pathname + url.search;
}
