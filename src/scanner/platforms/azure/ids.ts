import type { AssetRef } from '../../engine/read.ts';
import { lastSegment } from '../cloud/paths.ts';

/** `/subscriptions/S/resourceGroups/G/providers/NAMESPACE/TYPE/NAME`, split at its slashes. */
const OUTER_SEGMENTS = 9;

/** The id of the resource that holds this one, such as a container's storage account. */
export function outerId(id: string): string {
  return id.split('/').slice(0, OUTER_SEGMENTS).join('/');
}

export function groupOf(id: string): string {
  return id.split('/')[4] ?? '';
}

/** Ids differ in case between calls, and a location comes as "Central US" or "centralus". */
export function refOf(id: string, location: string | null): Omit<AssetRef, 'kind'> {
  const outer = outerId(id);
  return {
    externalId: id.toLowerCase(),
    resource: id,
    name: outer === id ? lastSegment(id) : `${lastSegment(outer)}/${lastSegment(id)}`,
    region: location?.toLowerCase().replaceAll(' ', '') ?? null,
    createdAt: null,
  };
}

export function subscriptionAsset(account: string, name: string): AssetRef {
  return { ...refOf(`/subscriptions/${account}`, 'global'), kind: 'subscription', name };
}
