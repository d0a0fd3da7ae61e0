import type { AssetRef } from './read.ts';

/** An asset that has no region, and whose id is unique only within its kind. */
export function assetRef(
  kind: string,
  id: string,
  name: string,
  createdAt: string | null = null,
): AssetRef {
  return {
    externalId: `${kind}/${id}`,
    resource: id,
    kind,
    name,
    region: null,
    createdAt: createdAt ? Date.parse(createdAt) : null,
  };
}
