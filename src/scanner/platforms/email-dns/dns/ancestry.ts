import { getDomain } from 'tldts';

/** A name and its parents, up to the one that was registered: what lies above is not the owner's. */
export function ancestryOf(domain: string): string[] {
  const registered = getDomain(domain) ?? domain;
  const labels = domain.split('.');
  return labels
    .map((_label, index) => labels.slice(index).join('.'))
    .filter((name) => name.length >= registered.length);
}
