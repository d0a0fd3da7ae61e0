import { VENDORS } from '../../src/shared/contract/oauth.ts';
import { PLATFORM_CODES } from '../../src/shared/domain/platform.ts';

/** Nothing listens on the discard port. */
export const NOWHERE = 'http://127.0.0.1:9';

/** No test reaches a real provider, or the machine's own resolver. */
export const NO_PROVIDERS = {
  PARAPET_SIGN_IN_URLS: VENDORS.map((vendor) => `${vendor}=${NOWHERE}`).join(),
  PARAPET_API_URLS: PLATFORM_CODES.map((platform) => `${platform}=${NOWHERE}`).join(),
  PARAPET_DNS_SERVER: new URL(NOWHERE).host,
};
