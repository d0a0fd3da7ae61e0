import { VENDOR_OF } from '../../shared/contract/oauth.ts';
import type { Row } from '../db/schema.ts';
import type { Core } from '../services.ts';
import { oauthSettingsOf } from '../sources/settings.ts';
import { revokeToken } from './client.ts';
import { openGrant } from './grant.ts';

/** Tells the vendor that a disconnected source's sign-in is over. */
export async function revokeGrant(
  source: Row<'sources'>,
  remaining: readonly Row<'sources'>[],
  core: Core,
): Promise<void> {
  const settings = oauthSettingsOf(source);
  const grant = settings && openGrant(source, core.vault);
  if (!grant) return;
  const vendor = VENDOR_OF[settings.platform];
  // Google ends everything that the user granted the app, for other projects and Workspace too.
  const isShared = remaining.some(
    (other) => oauthSettingsOf(other)?.clientId === settings.clientId,
  );
  if (vendor === 'google' && isShared) return;
  const token = grant.refreshToken ?? grant.accessToken;
  if (await revokeToken(vendor, core.endpoints.signIn[vendor], token)) return;
  core.log.warn({ vendor }, 'A disconnected sign-in could not be revoked.');
}
