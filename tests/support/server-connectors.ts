import { expect, onTestFinished, vi } from 'vitest';
import type { DatabasePlace } from '../../src/server/db/open.ts';
import { getIntegrationStatus } from '../../src/shared/contract/integrations.ts';
import { saveOAuthApp, VENDOR_OF, VENDORS } from '../../src/shared/contract/oauth.ts';
import { AUTH_URL_ROUTES, getSignInAttempt } from '../../src/shared/contract/sign-in.ts';
import { startAzure } from './azure/stand-in.ts';
import { startDefender } from './defender/stand-in.ts';
import { startGcp } from './gcp/stand-in.ts';
import { startGws } from './gws/stand-in.ts';
import { startHalcyon } from './halcyon/stand-in.ts';
import { startMs365 } from './ms365/stand-in.ts';
import { CLIENT_IDS, CLIENT_SECRET, startOAuth } from './oauth.ts';
import { startTestServer, type Caller, type TestOptions } from './server.ts';
import { startSlack } from './slack/stand-in.ts';

const PUBLIC_URL = 'https://parapet.example';

type Admin = Pick<Caller, 'call' | 'companyId'>;

/** Every account of the company, once no scan is queued or running. */
export function settledAccounts(caller: Admin) {
  return vi.waitFor(
    async () => {
      const status = await caller.call(getIntegrationStatus, { companyId: caller.companyId });
      const accounts = Object.values(status).flatMap((each) => each.accounts);
      expect(accounts.filter((each) => ['queued', 'scanning'].includes(each.status))).toEqual([]);
      return accounts;
    },
    { timeout: 30_000, interval: 25 },
  );
}

/** A server among stand-ins for every vendor. By default a shared one, which redirects come to. */
export async function startWithVendors(place: DatabasePlace, options: TestOptions = {}) {
  const { isShared = true } = options;
  const [microsoft, google, slack] = await Promise.all(
    VENDORS.map((vendor) =>
      startOAuth(vendor, {
        redirectUris: [`${PUBLIC_URL}/oauth/callback/${vendor}`],
        isConfidential: isShared || vendor === 'google',
      }),
    ),
  );
  const oauth = { microsoft: microsoft!, google: google!, slack: slack! };
  const apis = {
    MS365: await startMs365({ acceptsToken: (token) => oauth.microsoft.live.has(token) }),
    GWS: await startGws({ accepts: (token) => oauth.google.live.has(token) }),
    AZURE: await startAzure({ acceptsToken: (token) => oauth.microsoft.live.has(token) }),
    GCP: await startGcp({ acceptsToken: (token) => oauth.google.live.has(token) }),
    MICROSOFT_DEFENDER: await startDefender({
      acceptsToken: (token) => oauth.microsoft.live.has(token),
    }),
    SLACK: await startSlack({ acceptsToken: (token) => oauth.slack.live.has(token) }),
  };
  const halcyon = await startHalcyon();
  for (const each of Object.values({ ...oauth, ...apis, halcyon })) onTestFinished(each.close);
  const urls = (peers: object) =>
    Object.entries(peers)
      .map(([name, { url }]) => `${name}=${url}`)
      .join();
  const server = await startTestServer(place, {
    isShared,
    baseUrl: () => PUBLIC_URL,
    ...options,
    env: {
      PARAPET_SIGN_IN_URLS: urls(oauth),
      PARAPET_API_URLS: urls({ ...apis, HALCYON: halcyon }),
      ...options.env,
    },
  });

  const register = (
    caller: Admin,
    vendor: keyof typeof oauth,
    reach: 'server' | 'clients' | 'company' = 'company',
  ) =>
    caller.call(saveOAuthApp, {
      vendor,
      reach,
      clientId: CLIENT_IDS[vendor],
      clientSecret: CLIENT_SECRET,
    });
  const comeBack = ({ pathname, search }: URL) => server.app.inject({ url: pathname + search });

  /** Signs in at a link, and gives how the attempt ended. */
  async function finish(
    caller: Admin,
    platform: keyof typeof apis,
    { authUrl, attemptId }: { authUrl: string; attemptId: string },
    answer?: 'deny',
  ) {
    await comeBack(await oauth[VENDOR_OF[platform]].signIn(authUrl, answer));
    return caller.call(getSignInAttempt, { attemptId });
  }

  /** Registers the app, signs in, and waits for the first scan. */
  async function connect(caller: Admin, platform: keyof typeof apis, optionalScopes?: string[]) {
    await register(caller, VENDOR_OF[platform]);
    const { data } = await caller.call(AUTH_URL_ROUTES[platform][0], { optionalScopes });
    const outcome = await finish(caller, platform, data);
    if (outcome.status !== 'connected') throw new Error(JSON.stringify(outcome));
    return (await settledAccounts(caller)).find(({ id }) => id === outcome.account.id)!;
  }

  return { server, oauth, apis, halcyon, register, comeBack, finish, connect };
}
