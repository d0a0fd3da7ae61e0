import { z } from 'zod';
import { PLATFORM_NAMES } from '../../shared/domain/platform.ts';
import { AppError } from '../app-error.ts';
import { actorOf, recordAudit } from '../audit/record.ts';
import { userById } from '../auth/accounts.ts';
import { accessTo } from '../companies/access.ts';
import { tenantOf } from '../db/tenant.ts';
import type { Services } from '../services.ts';
import { connectSource } from '../sources/connect-source.ts';
import { readSources, requireSource, sourceName } from '../sources/queries.ts';
import {
  errorColumn,
  oauthSettings,
  oauthSettingsOf,
  settingsColumn,
} from '../sources/settings.ts';
import { storable } from '../store/scan.ts';
import type { Caller } from './apps.ts';
import { CONNECTORS } from './connectors.ts';
import { grantSchema, sealGrant } from './grant.ts';

/** Tokens, and how they were got. */
export const signedInSchema = z.object({
  grant: grantSchema,
  access: oauthSettings.omit({ type: true, emergencyAccounts: true }),
});

export type SignedIn = z.infer<typeof signedInSchema>;

interface Found {
  account: string;
  name: string;
}

/** A redirect comes with no session, so whoever began it is checked again. */
export function callerBehind(
  { userId, companyId }: { userId: string; companyId: string },
  { database, now }: Services,
): Promise<Caller> {
  return database.read(async (db) => {
    const company = await accessTo(db, userId, companyId, now());
    if (company?.role === 'ADMIN') return { user: await userById(db, userId), company };
    throw new AppError('FORBIDDEN', 'Whoever began this is no longer an admin of the company.');
  });
}

/** Asks the platform which accounts these tokens can read: a suite's one, or a cloud's many. */
export async function accountsBehind(
  { grant, access }: SignedIn,
  { endpoints }: Services,
): Promise<Found[]> {
  const { scanner } = CONNECTORS[access.platform];
  const connection = {
    token: async () => grant.accessToken,
    apiUrl: endpoints.api[access.platform],
  };
  return 'identify' in scanner
    ? [await scanner.identify(connection)]
    : scanner.listAccounts(connection);
}

/** Saves each account with its own copy of the tokens, and queues its scan. Gives their ids. */
export async function saveAccounts(
  { grant, access }: SignedIn,
  accounts: readonly Found[],
  { user, company }: Caller,
  services: Services,
): Promise<string[]> {
  const { platform, isAppOnly } = access;
  const actor = actorOf(user, (company.managedBy ?? company).name);
  const ids = await tenantOf(services, company.id).write(async (db, tx) => {
    const saved = [];
    for (const { account, name } of accounts) {
      saved.push(
        await connectSource(db, { company, services }, platform, account, (id, earlier) => ({
          name: earlier?.name || storable(name.slice(0, 80)),
          settings: settingsColumn.write({
            type: 'oauth',
            ...access,
            emergencyAccounts: oauthSettingsOf(earlier)?.emergencyAccounts ?? [],
          }),
          secret: sealGrant(grant, id, services.vault),
        })),
      );
      const detail = `Connected ${PLATFORM_NAMES[platform]} account ${name} (${account})${isAppOnly ? ', app-only' : ''}.`;
      await recordAudit(tx, company.id, actor, 'account.connected', storable(detail));
    }
    return saved;
  });
  services.jobs.wake();
  return ids;
}

/** Renews a source, and with it the others that this sign-in can read and that need one too. */
export async function reconnect(
  sourceId: string,
  signedIn: SignedIn,
  caller: Caller,
  services: Services,
): Promise<void> {
  const found = await accountsBehind(signedIn, services);
  const { meant, siblings } = await tenantOf(services, caller.company.id).read(async (db) => ({
    meant: await requireSource(db, sourceId),
    siblings: await readSources(db, [signedIn.access.platform]),
  }));
  if (!found.some(({ account }) => account === meant.account_id)) {
    const [only] = found.length === 1 ? found : [];
    const what = only ? `is for ${only.name}, not` : 'cannot read';
    throw new AppError('CONFLICT', `That sign-in ${what} ${sourceName(meant)}.`, {
      cure: `Try again as someone who can read ${sourceName(meant)}.`,
    });
  }
  const due = siblings
    .filter(
      ({ id, last_error }) =>
        id === sourceId || (last_error !== null && errorColumn.read(last_error).needsReconnect),
    )
    .map(({ account_id }) => account_id);
  await saveAccounts(
    signedIn,
    found.filter(({ account }) => due.includes(account)),
    caller,
    services,
  );
}
