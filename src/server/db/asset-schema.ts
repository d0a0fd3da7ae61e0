import type { CompanyOwned } from './column-types.ts';

interface Entities extends CompanyOwned {
  id: string;
  name: string;
  /** Lower-cased, and unique in the company. */
  name_key: string;
}

interface AssetEntities extends CompanyOwned {
  entity_id: string;
  asset_id: string;
}

/** What people have said of an asset, by its id. Scans never touch it. */
interface AssetMarks extends CompanyOwned {
  id: string;
  owner: string | null;
  /** A place in CRITICALITIES. */
  criticality: number | null;
}

export interface AssetTables {
  entities: Entities;
  asset_entities: AssetEntities;
  asset_marks: AssetMarks;
}
