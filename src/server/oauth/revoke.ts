import { SIGN_IN_PLATFORMS, VENDOR_OF } from '../../shared/contract/oauth.ts';
import type { Row } from '../db/schema.ts';
import type { Core } from '../services.ts';
import { oauthSettingsOf, type OAuthSettings } from '../sources/settings.ts';
import { revokeToken } from './client.ts';
import { openGrant } from './grant.ts';
import { usesOfClient } from './sources-of-app.ts';

/**
 * Google ends everything that the user granted the app, and Slack has one token for each user and
 * workspace. So another source may rest on the same grant, in any company that the app serves.
 */
async function mayBeInUse(
  source: Row<'sources'>,
  { platform, clientId }: OAuthSettings,
  core: Core,
): Promise<boolean> {
  const platforms = SIGN_IN_PLATFORMS.filter((each) => VENDOR_OF[each] === VENDOR_OF[platform]);
  const uses = await usesOfClient(core, clientId, platforms);
  return uses.some(({ accountId }) => platform !== 'SLACK' || accountId === source.account_id);
}

/** Tells the vendor that the sign-in of a source, which has been deleted, is over. */
export async function revokeGrant(source: Row<'sources'>, core: Core): Promise<void> {
  const settings = oauthSettingsOf(source);
  const grant = settings && openGrant(source, core.vault);
  if (!grant || (await mayBeInUse(source, settings, core))) return;
  const vendor = VENDOR_OF[settings.platform];
  const token = grant.refreshToken ?? grant.accessToken;
  if (await revokeToken(vendor, core.endpoints.signIn[vendor], token)) return;
  core.log.warn({ vendor }, 'A disconnected sign-in could not be revoked.');
}
