import { hash, randomBytes, randomUUID } from 'node:crypto';

export function newId(): string {
  return randomUUID();
}

/** Each sorts after the last, so that an index of very many grows at its end instead of all over. */
export function orderedIds(): () => string {
  const prefix = `${Date.now().toString(36)}-${randomBytes(8).toString('hex')}-`;
  let made = 0;
  return () => prefix + (made++).toString(36).padStart(5, '0');
}

/** The same parts always give the same id, so rows can be matched without a look-up. */
export function derivedId(...parts: string[]): string {
  // A slice of the hex would keep all of it in memory.
  return hash('sha256', JSON.stringify(parts), 'buffer').toString('hex', 0, 16);
}

export function assetId(sourceId: string, externalId: string): string {
  return derivedId('asset', sourceId, externalId);
}

/** An exemption shares its finding's id. */
export function findingId(sourceId: string, rule: string, externalId: string): string {
  return derivedId('finding', sourceId, rule, externalId);
}

export function opportunityId(sourceId: string, rule: string): string {
  return derivedId('opportunity', sourceId, rule);
}
