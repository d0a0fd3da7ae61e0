import type { HalcyonRegion } from '../../../shared/contract/halcyon.ts';
import type { TokenConnection } from '../../engine/token-api.ts';

export interface HalcyonConnection extends TokenConnection {
  /** By default `us`. */
  region?: HalcyonRegion;
  /** By default whichever Halcyon takes for the user's own. */
  tenantId?: string;
}

export interface HalcyonLogin extends Omit<HalcyonConnection, 'token'> {
  username: string;
  password: string;
}
