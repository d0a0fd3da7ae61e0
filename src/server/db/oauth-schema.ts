import type { AppReach, Vendor } from '../../shared/contract/oauth.ts';
import type { CompanyOwned } from './column-types.ts';

export interface OAuthApps {
  id: string;
  vendor: Vendor;
  reach: AppReach;
  /** The company or provider that it serves. Null for the whole server. */
  owner_id: string | null;
  client_id: string;
  tenant: string;
  /** Sealed by the vault. */
  secret: string | null;
}

/** A sign-in that has come back or was cancelled. Its row is what makes its state single-use. */
interface SignInAttempts extends CompanyOwned {
  id: string;
  source_id: string | null;
  error: string | null;
  /** Sealed tokens, while their user chooses subscriptions or projects. */
  pending: string | null;
  created_at: number;
}

interface ConsentLinks extends CompanyOwned {
  tenant: string;
  url: string;
  created_at: number;
}

/** Held while a source's token is refreshed, across threads and servers. */
interface RefreshLeases extends CompanyOwned {
  source_id: string;
  claim: string;
  lease_until: number;
}

export interface OAuthTables {
  sign_in_attempts: SignInAttempts;
  consent_links: ConsentLinks;
  refresh_leases: RefreshLeases;
}
