import { randomBytes } from 'node:crypto';
import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import { apiErrorSchema, type ApiError } from '../../shared/contract/errors.ts';
import {
  VENDOR_NAMES,
  VENDOR_OF,
  type SignInPlatformCode,
  type Vendor,
} from '../../shared/contract/oauth.ts';
import { DAY, MINUTE } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { jsonColumn } from '../db/json-column.ts';
import { tenantOf, type CompanyDb } from '../db/tenant.ts';
import type { CompanyContext } from '../http/handle.ts';
import { newId } from '../ids.ts';
import { isoTime } from '../iso-time.ts';
import type { Services } from '../services.ts';
import { requireSource } from '../sources/queries.ts';
import { appsServing, clientOf, type App } from './apps.ts';
import { sealPending } from './choosing.ts';
import { authorizationUrl, redeemCode } from './client.ts';
import { accountsBehind, callerBehind, reconnect, saveAccounts } from './connect.ts';
import { CONNECTORS, scopesFor } from './connectors.ts';
import { grantOf } from './grant.ts';
import { outcomePage } from './outcome-page.ts';
import { registeredRedirect } from './redirects.ts';
import { refusal } from './refusals.ts';
import { openState, sealState, type State } from './state.ts';

/** As long as onboarding waits. The Connectors drawer gives up sooner, and cancels. */
const ATTEMPT_LIFETIME = 30 * MINUTE;

export const attemptErrorColumn = jsonColumn(apiErrorSchema);

export async function requireApp(
  services: Services,
  companyId: string,
  vendor: Vendor,
): Promise<App> {
  const [app] = await services.database.read((db) => appsServing(db, companyId, vendor));
  if (app) return app;
  throw new AppError(
    'OAUTH_APP_MISSING',
    `No ${VENDOR_NAMES[vendor]} OAuth app is registered yet.`,
    {
      cure: 'Register one under Settings, OAuth apps.',
    },
  );
}

export async function beginSignIn(
  platform: SignInPlatformCode,
  { optionalScopes = [], integrationId }: { optionalScopes?: string[]; integrationId?: string },
  { services, company, user, tenant }: CompanyContext,
): Promise<{ authUrl: string; attemptId: string; expiresAt: string }> {
  if (integrationId !== undefined) {
    const source = await tenant.read((db) => requireSource(db, integrationId));
    if (source.platform !== platform) {
      throw new AppError('INVALID_INPUT', 'That account is of another platform.');
    }
  }
  const vendor = VENDOR_OF[platform];
  const scopes = scopesFor(platform, optionalScopes);
  const app = await requireApp(services, company.id, vendor);
  const { uri, isWeb } = registeredRedirect(vendor, services);
  const client = clientOf(app, isWeb, services);
  const id = newId();
  const redirectUri =
    services.ownUrl() === null
      ? await services.loopbacks.open(id, vendor, ATTEMPT_LIFETIME, async (parameters) => {
          const error = await finishSignIn(vendor, parameters, services);
          return error === undefined ? null : outcomePage(error);
        })
      : uri;
  const attempt = {
    id,
    platform,
    companyId: company.id,
    userId: user.id,
    appId: app.id,
    redirectUri,
    isConfidential: isWeb,
    verifier: randomBytes(32).toString('base64url'),
    optionalScopes,
    sourceId: integrationId,
    expiresAt: services.now() + ATTEMPT_LIFETIME,
  };
  const state = sealState(services.vault, 'signIn', attempt);
  return {
    authUrl: await authorizationUrl(client, attempt, scopes, state),
    attemptId: id,
    expiresAt: isoTime(attempt.expiresAt),
  };
}

/** Uses up an attempt. False if that had happened already. */
export async function spendAttempt(
  db: CompanyDb,
  id: string,
  error: ApiError | null,
  now: number,
): Promise<boolean> {
  await db
    .deleteFrom('sign_in_attempts')
    .where('created_at', '<', now - DAY)
    .execute();
  const row = await db
    .insertInto('sign_in_attempts')
    .values({ id, error: error && attemptErrorColumn.write(error), created_at: now })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  return row !== undefined;
}

/** Null once connected, else why not. Undefined for a state that is forged, used or cancelled. */
export async function finishSignIn(
  vendor: Vendor,
  parameters: URLSearchParams,
  services: Services,
): Promise<ApiError | null | undefined> {
  const attempt = openState(services.vault, 'signIn', parameters.get('state'));
  if (!attempt || VENDOR_OF[attempt.platform] !== vendor) return undefined;
  if (services.now() > attempt.expiresAt) {
    return { code: 'EXPIRED', message: 'Connection time out. Please try again.' };
  }
  const tenant = tenantOf(services, attempt.companyId);
  if (!(await tenant.write((db, { now }) => spendAttempt(db, attempt.id, null, now))))
    return undefined;
  const outcome = await redeem(attempt, parameters, services).then(
    (columns) => ({ columns, error: null }),
    (cause: unknown) => {
      const error = asApiError(cause, services);
      return { columns: { error: attemptErrorColumn.write(error) }, error };
    },
  );
  await tenant.write((db) =>
    db.updateTable('sign_in_attempts').set(outcome.columns).where('id', '=', attempt.id).execute(),
  );
  return outcome.error;
}

async function redeem(
  attempt: State<'signIn'>,
  parameters: URLSearchParams,
  services: Services,
): Promise<{ source_id?: string; pending?: string }> {
  const { platform, isConfidential, sourceId } = attempt;
  const vendor = VENDOR_OF[platform];
  const [error, code] = [parameters.get('error'), parameters.get('code')];
  if (error !== null || !code) {
    throw refusal(vendor, error ?? '', parameters.get('error_description') ?? '');
  }
  const caller = await callerBehind(attempt, services);
  const app = await requireApp(services, attempt.companyId, vendor);
  if (app.id !== attempt.appId) {
    throw new AppError('CONFLICT', 'The OAuth app changed during the sign-in. Please try again.');
  }
  const tokens = await redeemCode(clientOf(app, isConfidential, services), attempt, code);
  // Google lets people untick scopes.
  const optionalScopes = attempt.optionalScopes.filter(
    (name) => tokens.scopes?.includes(name) ?? true,
  );
  const access = {
    platform,
    appId: app.id,
    clientId: app.client_id,
    isConfidential,
    optionalScopes,
    ownAppId: tokens.ownAppId,
  };
  const signedIn = {
    grant: grantOf(tokens, services.now()),
    access: { ...access, isAppOnly: false },
  };
  if (sourceId !== undefined) {
    await reconnect(sourceId, signedIn, caller, services);
    return { source_id: sourceId };
  }
  if ('listAccounts' in CONNECTORS[platform].scanner) {
    return { pending: sealPending(signedIn, attempt.userId, attempt.id, services) };
  }
  const [source_id] = await saveAccounts(
    signedIn,
    await accountsBehind(signedIn, services),
    caller,
    services,
  );
  return { source_id };
}

function asApiError(error: unknown, { log }: Services): ApiError {
  if (error instanceof AppError)
    return { code: error.code, message: error.message, ...error.details };
  if (error instanceof ConnectionError) {
    const cure = error.problem === 'expired' ? 'Please try again.' : error.cure;
    return { code: 'CONNECTION_FAILED', message: error.message, cure };
  }
  log.error({ err: error }, 'A sign-in could not be finished.');
  return { code: 'INTERNAL', message: 'Something went wrong!', cure: 'Please try again.' };
}
