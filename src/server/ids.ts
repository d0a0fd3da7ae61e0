import { hash, randomUUID } from 'node:crypto';

export function newId(): string {
  return randomUUID();
}

/** The same parts always give the same id, so rows can be matched without a look-up. */
export function derivedId(...parts: string[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 32);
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
