import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { userById } from '../auth/accounts.ts';
import { accessTo } from '../companies/access.ts';
import { tenantOf } from '../db/tenant.ts';
import type { Services } from '../services.ts';
import { connectSource } from '../sources/connect-source.ts';
import { requireSource, sourceName } from '../sources/queries.ts';
import { oauthSettingsOf, settingsColumn, type OAuthSettings } from '../sources/settings.ts';
import type { Caller } from './apps.ts';
import type { Tokens } from './client.ts';
import { CONNECTORS } from './connectors.ts';
import { grantOf, sealGrant } from './grant.ts';

export type Access = Omit<OAuthSettings, 'type' | 'emergencyAccounts'>;

/** A redirect comes with no session, so whoever began it is checked again. */
export function callerBehind(
  { userId, companyId }: { userId: string; companyId: string },
  { database }: Services,
): Promise<Caller> {
  return database.read(async (db) => {
    const company = await accessTo(db, userId, companyId);
    if (company?.role === 'ADMIN') return { user: await userById(db, userId), company };
    throw new AppError('FORBIDDEN', 'Whoever began this is no longer an admin of the company.');
  });
}

/** Asks the platform whose tokens these are, saves that account and queues its scan. Gives its id. */
export async function connectWith(
  tokens: Tokens,
  access: Access,
  { user, company }: Caller,
  services: Services,
  reconnectsId?: string,
): Promise<string> {
  const { platform } = access;
  const { account, name } = await CONNECTORS[platform].scanner.identify({
    token: async () => tokens.accessToken,
    apiUrl: services.endpoints.api[platform],
  });
  const id = await tenantOf(services, company.id).write(async (db, tx) => {
    const meant = reconnectsId === undefined ? undefined : await requireSource(db, reconnectsId);
    if (meant && meant.account_id !== account) {
      throw new AppError('CONFLICT', `That sign-in is for ${name}, not ${sourceName(meant)}.`, {
        cure: `Try again as an admin of ${sourceName(meant)}.`,
      });
    }
    const sourceId = await connectSource(
      db,
      { company, services },
      platform,
      account,
      (own, earlier) => ({
        name: earlier?.name || name.slice(0, 80),
        settings: settingsColumn.write({
          type: 'oauth',
          ...access,
          emergencyAccounts: oauthSettingsOf(earlier)?.emergencyAccounts ?? [],
        }),
        secret: sealGrant(grantOf(tokens, tx.now), own, services.vault),
      }),
    );
    await recordAudit(
      tx,
      company.id,
      actorOf(user, (company.managedBy ?? company).name),
      'account.connected',
      `Connected ${PLATFORM_NAMES[platform]} account ${name} (${account})${access.isAppOnly ? ', app-only' : ''}.`,
    );
    return sourceId;
  });
  services.jobs.wake();
  return id;
}
