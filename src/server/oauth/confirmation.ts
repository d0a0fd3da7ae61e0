import type { Vendor } from '../../shared/contract/oauth.ts';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import type { Services } from '../services.ts';
import { openAppSecret } from './app-secret.ts';
import { appsServing } from './apps.ts';
import { questionPage } from './outcome-page.ts';
import { openState } from './state.ts';

const CONFIRMED = 'confirmed';

/**
 * A vendor asks nothing of someone who has consented to the app before. Where companies share an
 * app, a link made in one could thus connect another's tenant at a click, so its follower is asked.
 * Only their browser has the code, so nobody can answer for them. Undefined if there is no need.
 */
export async function confirmationPage(
  vendor: Vendor,
  parameters: URLSearchParams,
  { isShared, vault, database }: Services,
): Promise<string | undefined> {
  if (!isShared || !parameters.has('code') || parameters.has(CONFIRMED)) return undefined;
  const attempt = openState(vault, 'signIn', parameters.get('state'));
  if (!attempt) return undefined;
  const { companyId, userId, platform } = attempt;
  const { apps, company, user } = await database.read(async (db) => ({
    apps: await appsServing(db, companyId, vendor),
    company: await db
      .selectFrom('companies')
      .select('name')
      .where('id', '=', companyId)
      .executeTakeFirst(),
    user: await db.selectFrom('users').select('email').where('id', '=', userId).executeTakeFirst(),
  }));
  const app = apps.find(({ id }) => id === attempt.appId);
  // Such a sign-in is about to be refused.
  if (!app || !company || !user) return undefined;
  if (app.reach === 'company' && openAppSecret(app, vault)?.givenBy === companyId) return undefined;
  return questionPage({
    platform: PLATFORM_NAMES[platform],
    company: company.name,
    begunBy: user.email ?? 'A guest',
    yes: `?${parameters.toString()}&${CONFIRMED}`,
  });
}
