/** A resource's name as the path of a URL. Its text cannot start a query or name a custom method. */
export function encodePath(name: string): string {
  return name.split('/').map(encodeURIComponent).join('/');
}

/** Whether a URL's path is the pattern's, in which `*` stands for one segment. Case is ignored. */
export function fitsPattern(pattern: string, path: string): boolean {
  const expression = pattern.replaceAll('.', '\\.').replaceAll('*', '[^/:]+');
  // A server that decodes before it routes would find more segments than were checked.
  return !/%2f|%5c/i.test(path) && new RegExp(`^${expression}$`, 'i').test(path);
}

export function lastSegment(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
