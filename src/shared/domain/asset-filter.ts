import type { AssetFilter } from '../contract/assets.ts';
import type { PlatformCode } from './platform.ts';
import { searchKey } from './search-key.ts';

/** What many assets have in common. */
export interface AssetGroup {
  platform: PlatformCode;
  integration_id: string;
  type: string;
  region: string | null;
}

// The server and the offline copy both filter by these, and by entity.

export function isInGroupFilter(
  group: AssetGroup,
  { platform, integrationId, type, region }: AssetFilter,
): boolean {
  return (
    (!platform || group.platform === platform) &&
    (!integrationId || group.integration_id === integrationId) &&
    (!type || group.type === type) &&
    (!region || group.region === region)
  );
}

export function assetSearchText(name: string, resourceId: string): string {
  return `${searchKey(name)}\n${searchKey(resourceId)}`;
}
