import '../../support/quick-hashing.ts';
import { X509Certificate } from 'node:crypto';
import { Agent, fetch as fetchWith } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../../src/server/colleagues/settings.ts';
import { callRoute } from '../../../src/shared/client.ts';
import { getMember, getServerInfo, register } from '../../../src/shared/contract/auth.ts';
import { getColleagueAccess, setColleagueAccess } from '../../../src/shared/contract/colleagues.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { inviteClient } from '../../../src/shared/contract/providers.ts';
import type { Route } from '../../../src/shared/contract/route.ts';
import { visitSample } from '../../../src/shared/contract/sample.ts';
import { finishSso, startSso } from '../../../src/shared/contract/sso.ts';
import { MINUTE } from '../../../src/shared/domain/time.ts';
import { followRedirects } from '../../support/follow-redirects.ts';
import { freePort } from '../../support/free-port.ts';
import { startIdentityProvider } from '../../support/identity-provider.ts';
import { addProvider } from '../../support/server-providers.ts';
import { BASE_URL, NO_JOBS, startTestServer } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const newcomer = (email: string) => ({
  email,
  companyName: email,
  firstName: 'Test',
  lastName: 'User',
  password: 'four unrelated words',
});

test('where sign-up is closed, only the first account and an invited client can register', async () => {
  const env = { PARAPET_SIGN_UP: 'closed' };
  const server = await startTestServer({ dataDir: tempFolder() }, { env, jobs: NO_JOBS });
  await server.client().call(register, newcomer('first@example.com'));
  expect(await server.client().refusal(register, newcomer('client@example.com'))).toMatchObject({
    message: 'Sign-up is closed on this server.',
  });
  await (await addProvider(server)).call(inviteClient, { email: 'Client@example.com' });
  await server.client().call(register, newcomer('client@example.com'));
});

test('OpenID Connect signs in members, and nobody else', async () => {
  const provider = await startIdentityProvider(`${BASE_URL}/sso`);
  onTestFinished(provider.close);
  const env = { ...provider.env, PARAPET_OIDC_DOMAINS: 'vouched.example' };
  const server = await startTestServer({ dataDir: tempFolder() }, { env, jobs: NO_JOBS });
  const anyone = server.client();
  async function returnOf(sub: string, email: string, email_verified = true) {
    provider.next = { sub, email, email_verified };
    const { url, ticket } = await anyone.call(startSso, {});
    return { ticket, returned: (await followRedirects(url)).href };
  }
  const refusalOf = async (input: any) => (await anyone.refusal(finishSso, await input)).message;

  const { email, userId } = await server.addUser();
  expect(await refusalOf(returnOf('x', 'stranger@example.com'))).toContain('is not a member');
  expect(await refusalOf(returnOf('x', email, false))).toContain('did not confirm your email');

  const first = await returnOf('a', email.toUpperCase());
  const { token } = await anyone.call(finishSso, first);
  expect(await server.client(token).call(getMember, {})).toMatchObject({ userId });
  expect(await refusalOf(first)).toContain('was not accepted');
  expect(await refusalOf({ ...(await returnOf('a', email)), ticket: first.ticket })).toContain(
    'was not accepted',
  );
  expect(await refusalOf(returnOf('b', email))).toContain('another identity');
  expect(await anyone.call(finishSso, await returnOf('a', 'renamed@example.com'))).toMatchObject({
    member: { userId },
  });

  const careful = await server.addUser(undefined, {
    email: 'c@vouched.example',
    mfa_method: 'totp',
  });
  expect(await anyone.call(finishSso, await returnOf('c', careful.email, false))).toEqual({
    mfa: { method: 'totp', challenge: expect.any(String) },
  });

  const late = await returnOf('a', email);
  server.skip(11 * MINUTE);
  expect(await refusalOf(late)).toContain('took too long');
});

test("colleagues reach a computer over HTTPS once it is opened, for nothing but employees' routes", async () => {
  const dataDir = tempFolder();
  const server = await startTestServer({ dataDir }, { jobs: NO_JOBS });
  const operator = await server.addUser();
  const { url, fingerprint } = await operator.call(setColleagueAccess, {
    isOn: true,
    port: await freePort(),
  });
  const { cert } = (await readSettings(dataDir, server.services.vault)).tls!;
  expect(new X509Certificate(cert).fingerprint256).toBe(fingerprint);
  const dispatcher = new Agent({ connect: { ca: cert } });
  onTestFinished(() => dispatcher.destroy());
  const headers = { authorization: `Bearer ${operator.token}`, origin: url! };
  const outside = (route: Route): Promise<any> =>
    callRoute(
      (path, request) => fetchWith(url + path, { ...request, dispatcher } as any) as any,
      route,
      {},
      { headers },
    );

  expect((await outside(getServerInfo)).value).toMatchObject({
    allowsGuests: false,
    allowsSignUp: false,
  });
  expect((await outside(getMember)).ok).toBe(true);
  for (const route of [listOpportunities, getColleagueAccess, register, visitSample]) {
    expect((await outside(route)).error.message).toContain('only for taking training');
  }

  await server.stop();
  const again = (await startTestServer({ dataDir }, { jobs: NO_JOBS })).client(operator.token);
  expect((await outside(getMember)).ok).toBe(true);
  expect(await again.call(setColleagueAccess, { isOn: false })).toMatchObject({
    url: null,
    fingerprint,
  });
  expect((await outside(getMember)).error.code).toBe('UNREACHABLE');
});
