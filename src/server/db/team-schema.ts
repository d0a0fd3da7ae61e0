interface RateLimits {
  id: string;
  attempts: number;
  resets_at: number;
}

/** Its id is a hash of the issuer and the subject. */
interface SsoIdentities {
  id: string;
  user_id: string;
  issuer: string;
}

export interface TeamServerTables {
  rate_limits: RateLimits;
  sso_identities: SsoIdentities;
}
