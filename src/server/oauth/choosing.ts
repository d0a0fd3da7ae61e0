import { z } from 'zod';
import type { SignInPlatformCode } from '../../shared/contract/oauth.ts';
import {
  authorizeAzure,
  authorizeGcp,
  bindAzureSubscriptions,
  bindGcpProjects,
} from '../../shared/contract/sign-in.ts';
import { MINUTE } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { jsonColumn } from '../db/json-column.ts';
import { handle, type CompanyContext } from '../http/handle.ts';
import type { Services } from '../services.ts';
import { accountViews } from '../sources/account-view.ts';
import { readSources } from '../sources/queries.ts';
import { accountsBehind, saveAccounts, signedInSchema, type SignedIn } from './connect.ts';

const CHOOSE_WITHIN = 30 * MINUTE;

const pendingColumn = jsonColumn(signedInSchema.extend({ userId: z.string() }));

/** Keeps a sign-in while its user chooses among the subscriptions or projects that it can read. */
export function sealPending(
  signedIn: SignedIn,
  userId: string,
  attemptId: string,
  { vault }: Services,
): string {
  return vault.seal(pendingColumn.write({ ...signedIn, userId }), attemptId);
}

async function requirePending(
  platform: SignInPlatformCode,
  attemptId: string,
  { tenant, services, user }: CompanyContext,
): Promise<SignedIn> {
  const row = await tenant.read((db) =>
    db
      .selectFrom('sign_in_attempts')
      .select('pending')
      .where('id', '=', attemptId)
      .where('created_at', '>', services.now() - CHOOSE_WITHIN)
      .executeTakeFirst(),
  );
  const text = services.vault.open(row?.pending ?? '', attemptId);
  const pending = text === null ? undefined : pendingColumn.read(text);
  if (pending?.userId === user.id && pending.access.platform === platform) return pending;
  throw new AppError('EXPIRED', 'Connection time out. Please try again.');
}

const CHOOSERS = [
  ['AZURE', authorizeAzure, bindAzureSubscriptions],
  ['GCP', authorizeGcp, bindGcpProjects],
] as const;

export const choosingHandlers = CHOOSERS.flatMap(([platform, authorize, bind]) => [
  handle(authorize, async ({ attemptId }, context) => {
    const found = await accountsBehind(
      await requirePending(platform, attemptId, context),
      context.services,
    );
    const sources = await context.tenant.read((db) => readSources(db, [platform]));
    const connected = new Set(sources.map(({ account_id }) => account_id));
    return {
      data: found.map(({ account, name }) => ({
        accountId: account,
        name,
        isConnected: connected.has(account),
      })),
    };
  }),

  handle(bind, async ({ attemptId, accountIds }, context) => {
    const { services, tenant } = context;
    const signedIn = await requirePending(platform, attemptId, context);
    const found = await accountsBehind(signedIn, services);
    const stranger = accountIds.find((id) => !found.some(({ account }) => account === id));
    if (stranger !== undefined) {
      throw new AppError('INVALID_INPUT', `This sign-in cannot read ${stranger}.`, {
        field: 'accountIds',
      });
    }
    const chosen = found.filter(({ account }) => accountIds.includes(account));
    const ids = await saveAccounts(signedIn, chosen, context, services);
    return tenant.write(async (db) => {
      await db
        .updateTable('sign_in_attempts')
        .set({ pending: null, source_id: ids[0] })
        .where('id', '=', attemptId)
        .execute();
      const sources = (await readSources(db, [platform])).filter(({ id }) => ids.includes(id));
      return { data: await accountViews(db, sources, services) };
    });
  }),
]);
