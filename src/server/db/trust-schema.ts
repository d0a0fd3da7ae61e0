import type { CompanyOwned } from './column-types.ts';

interface TrustShares extends CompanyOwned {
  email: string;
  granted_at: number;
}

export interface TrustTables {
  trust_shares: TrustShares;
}

export interface TrustServerTables {}
