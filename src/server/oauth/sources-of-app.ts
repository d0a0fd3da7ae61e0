import type { SignInPlatformCode } from '../../shared/contract/oauth.ts';
import { scopeTo, tenantOf } from '../db/tenant.ts';
import type { Core } from '../services.ts';
import { readSources } from '../sources/queries.ts';
import { oauthSettingsOf, settingsColumn } from '../sources/settings.ts';

/** Where one OAuth client is used. It may serve several companies, so none of this is ever shown. */
export function usesOfClient(
  { database }: Core,
  clientId: string,
  platforms: readonly SignInPlatformCode[],
): Promise<{ companyId: string; accountId: string }[]> {
  return database.read(async (db) => {
    const uses = [];
    const owners = await db.selectFrom('sources').select('company_id').distinct().execute();
    for (const { company_id: companyId } of owners) {
      for (const source of await readSources(scopeTo(db, companyId), platforms)) {
        if (oauthSettingsOf(source)?.clientId !== clientId) continue;
        uses.push({ companyId, accountId: source.account_id });
      }
    }
    return uses;
  });
}

/** An app-only source is tied to its app's id, which changes when the app comes to serve more. */
export async function moveSources(
  core: Core,
  from: readonly string[],
  to: { id: string; client_id: string },
): Promise<void> {
  if (from.length === 0) return;
  const uses = await usesOfClient(core, to.client_id, ['MS365']);
  for (const companyId of new Set(uses.map((use) => use.companyId))) {
    await tenantOf(core, companyId).write(async (db) => {
      for (const source of await readSources(db, ['MS365'])) {
        const settings = oauthSettingsOf(source);
        if (!settings || !from.includes(settings.appId)) continue;
        await db
          .updateTable('sources')
          .set({ settings: settingsColumn.write({ ...settings, appId: to.id }) })
          .where('id', '=', source.id)
          .execute();
      }
    });
  }
}
