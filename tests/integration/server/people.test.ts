import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readPeople } from '../../../src/server/people/queries.ts';
import { requireSource } from '../../../src/server/sources/queries.ts';
import { scanSource } from '../../../src/server/sources/scan-source.ts';
import { storeScan } from '../../../src/server/store/store-scan.ts';
import { addMailDomain } from '../../../src/shared/contract/domains.ts';
import { acceptFindings, verifyFix } from '../../../src/shared/contract/findings.ts';
import {
  getIdentityMetrics,
  getIdentityUser,
  getMfaAdoption,
  hideIdentityUser,
  linkAccount,
  listIdentityUsers,
  resetAccountLink,
  USER_SORTS,
} from '../../../src/shared/contract/identity.ts';
import {
  disconnectIntegration,
  startScan,
  updateIntegration,
} from '../../../src/shared/contract/integrations.ts';
import { listCandidates } from '../../../src/shared/contract/learners.ts';
import { getDailyReport, listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { queryUsers } from '../../../src/shared/domain/user-query.ts';
import { nsd, startDns } from '../../support/email-dns/server.ts';
import { usualZone } from '../../support/email-dns/zones.ts';
import { programId } from '../../support/learning.ts';
import { graphError } from '../../support/ms365/routes.ts';
import { signedIn, user } from '../../support/ms365/tenant.ts';
import { titleWith } from '../../support/peers.ts';
import { settledAccounts, startWithVendors } from '../../support/server-connectors.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import type { TestOptions } from '../../support/server.ts';
import { member } from '../../support/slack/workspace.ts';
import { tempFolder } from '../../support/temp-folder.ts';

/** Ada runs the company, in Microsoft 365, Slack and Parapet. Lee has left, and Temp is nobody's. */
async function setUp(place = { dataDir: tempFolder() }, options?: TestOptions) {
  const world = await startWithVendors(place, options);
  const { apis, server } = world;
  const admin = await server.addUser(undefined, {
    email: 'ada@contoso.example',
    mfa_method: 'totp',
  });
  apis.MS365.tenant.users.push(
    user('lee', { accountEnabled: false }),
    user('émile', { proxyAddresses: ['smtp:Em@Contoso.example'], methods: ['password'] }),
  );
  apis.SLACK.workspace.members.push(
    member('lee', { email: 'LEE@contoso.example' }),
    member('em'),
    member('temp', {
      real_name: 'Cy',
      profile: { real_name: 'Cy', email: 'temp@contoso.example' },
    }),
  );
  const microsoft = await world.connect(admin, 'MS365');
  const slack = await world.connect(admin, 'SLACK');
  const { companyId } = admin;
  const everyone = async (input = {}) =>
    (await admin.call(listIdentityUsers, { limit: 100, ...input })).data.users;
  const person = async (address: string) => {
    const [found, ...others] = await everyone({ search: address }).then((users) =>
      users.filter(({ email }) => email?.toLowerCase().startsWith(address)),
    );
    expect(others).toEqual([]);
    return admin.call(getIdentityUser, found!);
  };
  const rescan = async ({ id }: { id: string }) => {
    await admin.call(startScan, { companyId, id });
    await settledAccounts(admin);
  };
  const opportunity = async (rule: string) => {
    await everyone();
    const lists = await admin.call(listOpportunities, {});
    return Object.values(lists)
      .flat()
      .find(({ rule_code }) => rule_code === rule);
  };
  const failing = async (rule: string) =>
    (await opportunity(rule))?.resources.map(({ name }) => name);
  return {
    ...world,
    admin,
    companyId,
    microsoft,
    slack,
    everyone,
    person,
    rescan,
    opportunity,
    failing,
  };
}

const platformsOf = ({ accounts }: { accounts: { platform: string }[] }) =>
  accounts.map(({ platform }) => platform).toSorted();

test('each person is listed once, joined by address and alias in any case, and never by name', async () => {
  const { person, everyone, failing, admin } = await setUp();
  const { members, directory } = await admin.call(listCandidates, { programId });
  const offered = directory.map(({ email }) => email.split('@')[0]);
  expect(members).toMatchObject([{ email: admin.email }]);
  expect(['ada', 'cy', 'lee', 'temp'].filter((name) => offered.includes(name))).toEqual(['cy']);
  expect(platformsOf(await person('ada@'))).toEqual(['MS365', 'PARAPET', 'SLACK']);
  expect(platformsOf(await person('émile@'))).toEqual(['MS365', 'SLACK']);
  expect(platformsOf(await person('temp@'))).toEqual(['SLACK']);
  expect((await everyone()).filter(({ name }) => name === 'Cy')).toHaveLength(2);
  expect(await everyone({ statusFilter: 'Suspended' })).toMatchObject([
    { name: 'Lee', status: 'Disabled' },
  ]);
  expect(await failing('people-departed-active')).toEqual(['Lee (Slack, Contoso)']);
  expect(await failing('slack-departed-member')).toHaveLength(1);
  expect(await failing('people-ownerless-account')).toEqual(['Cy (Slack, Contoso)']);
  expect(await failing('people-admin-without-mfa')).toEqual([]);
});

test('an admin of several platforms fails where MFA is missing, until that is verified as fixed', async () => {
  const { apis, rescan, slack, failing, person, admin, companyId, server } = await setUp();
  const ada = apis.SLACK.workspace.members.find(({ name }) => name === 'ada')!;
  ada.has_2fa = false;
  await rescan(slack);
  expect(await failing('people-admin-without-mfa')).toEqual(['Ada (Slack, Contoso)']);
  const before = await person('ada@');
  expect(before.findings.map(({ rule_code }) => rule_code).toSorted()).toEqual([
    'people-admin-without-mfa',
    'slack-admin-2fa',
  ]);
  expect(before.risk.parts).toContainEqual({ label: 'No MFA', points: 25 });

  // A scan that read her before the fix ends after it has been verified.
  const startedAt = server.services.now();
  const source = await admin.tenant.read((db) => requireSource(db, slack.id));
  const result = await scanSource({ source, companyId }, server.services, { now: startedAt });
  server.skip(1000);
  ada.has_2fa = true;
  await admin.call(verifyFix, { integrationId: slack.id, ruleCode: 'slack-admin-2fa' });
  await storeScan(admin.tenant, {
    sourceId: slack.id,
    result,
    startedAt,
    endedAt: server.services.now(),
  });
  expect(await failing('people-admin-without-mfa')).toEqual([]);
  expect(await person('ada@')).toMatchObject({ mfaEnabled: true, opportunities: 0 });
});

test('links and unlinks survive rescans, and can be undone', async () => {
  const { admin, person, rescan, slack, microsoft, failing } = await setUp();
  const [temp, cy, ada] = [await person('temp@'), await person('cy@'), await person('ada@')];
  const adaInSlack = ada.accounts.find(({ platform }) => platform === 'SLACK')!.id;
  expect(await admin.call(linkAccount, { accountId: temp.userId, userId: cy.userId })).toEqual({
    userId: cy.userId,
  });
  await admin.call(linkAccount, { accountId: adaInSlack, userId: null });
  await rescan(slack);
  await rescan(microsoft);
  expect(
    (await person('cy@')).accounts.filter(({ joinedBy }) => joinedBy === 'linked'),
  ).toMatchObject([{ id: temp.userId }]);
  expect(await failing('people-ownerless-account')).toEqual(['Ada (Slack, Contoso)']);
  expect(await admin.call(resetAccountLink, { accountId: adaInSlack })).toEqual({
    userId: ada.userId,
  });
  expect(
    (await admin.refusal(linkAccount, { accountId: adaInSlack, userId: ada.userId })).code,
  ).toBe('CONFLICT');

  // What was linked through the directory's account stays with the others when that one goes.
  await admin.call(linkAccount, { accountId: cy.userId, userId: null });
  expect(platformsOf(await admin.call(getIdentityUser, cy))).toEqual(['MS365']);
});

test('a leaver who is deleted from the directory fails until their account is dealt with', async () => {
  const { apis, admin, rescan, microsoft, slack, person, failing } = await setUp();
  const { tenant } = apis.MS365;
  tenant.users = tenant.users.filter(({ id }) => id !== 'id-lee' && id !== 'id-émile');
  tenant.users.push(user('heir', { proxyAddresses: ['smtp:lee@contoso.example'] }));
  await rescan(microsoft);
  await rescan(slack);
  const leavers = async () => (await failing('people-departed-active'))?.toSorted();
  expect(await leavers()).toEqual(['Em (Slack, Contoso)', 'Lee (Slack, Contoso)']);
  expect(await failing('slack-departed-member')).toHaveLength(2);
  expect(await failing('people-ownerless-account')).toEqual(['Cy (Slack, Contoso)']);
  const [lee, em, cy] = [await person('lee@'), await person('em@'), await person('cy@')];
  expect(lee.findings.map(({ evidence }) => evidence)).toContain(
    'Its owner was deleted from the directory, but this Slack account is still active.',
  );

  await admin.call(linkAccount, { accountId: em.userId, userId: cy.userId });
  await admin.call(linkAccount, { accountId: lee.userId, userId: null });
  expect(await leavers()).toEqual(['Lee (Slack, Contoso)']);
  apis.SLACK.workspace.members.find(({ name }) => name === 'lee')!.deleted = true;
  await rescan(slack);
  expect(await leavers()).toEqual([]);
});

test('disconnecting a directory makes nobody a leaver', async () => {
  const { admin, companyId, connect, microsoft, failing } = await setUp();
  await connect(admin, 'GWS');
  await admin.call(disconnectIntegration, { companyId, id: microsoft.id });
  expect((await failing('people-departed-active')) ?? []).toEqual([]);
  expect(await failing('people-ownerless-account')).toContain('Em (Slack, Contoso)');
});

test('a directory that cannot be listed makes facts unknown, and closes nothing', async () => {
  const { apis, rescan, microsoft, person, opportunity } = await setUp();
  apis.MS365.intercept = (path) =>
    path.startsWith('/users') ? graphError(403, 'Authorization_RequestDenied') : undefined;
  await rescan(microsoft);
  expect(await person('cy@')).toMatchObject({
    status: 'Unknown',
    mfaEnabled: null,
    isRiskIncomplete: true,
  });
  expect((await opportunity('people-departed-active'))!.counts).toMatchObject({
    failing: 1,
    passing: 0,
  });
  expect((await opportunity('people-ownerless-account'))!.counts).toMatchObject({
    failing: 1,
    passing: 0,
  });
});

test('a directory that must be reconnected vouches for nobody', async () => {
  const { oauth, rescan, microsoft, opportunity } = await setUp();
  const counts = async () => (await opportunity('people-departed-active'))!.counts;
  expect((await counts()).passing).toBeGreaterThan(0);
  await oauth.microsoft.withdraw();
  await rescan(microsoft);
  expect(await counts()).toMatchObject({ failing: 1, passing: 0 });
});

test('an account that Verify fix finds deleted leaves its person at once', async () => {
  const { apis, admin, slack, person, failing } = await setUp();
  const { workspace } = apis.SLACK;
  workspace.members = workspace.members.filter(({ name }) => name !== 'lee');
  await admin.call(verifyFix, { integrationId: slack.id, ruleCode: 'slack-departed-member' });
  expect(platformsOf(await person('lee@'))).toEqual(['MS365']);
  expect(await failing('people-departed-active')).toEqual([]);
});

test('a rule that can no longer be judged at all keeps its open findings', async () => {
  const { apis, rescan, microsoft, opportunity } = await setUp();
  apis.MS365.tenant.users.find(({ id }) => id === 'id-cy')!.signInActivity = signedIn(200);
  await rescan(microsoft);
  expect((await opportunity('m365-inactive-user'))!.counts).toMatchObject({
    failing: 1,
    unknown: 0,
  });
  apis.MS365.tenant.servicePlans = [];
  await rescan(microsoft);
  expect((await opportunity('m365-inactive-user'))!.counts).toMatchObject({
    failing: 1,
    passing: 0,
  });
});

test('without P1, the last sign-in needs a licence rather than being "never"', async () => {
  const { apis, rescan, microsoft, slack, admin, companyId, person } = await setUp();
  await admin.call(disconnectIntegration, { companyId, id: slack.id });
  apis.MS365.tenant.servicePlans = [];
  await rescan(microsoft);
  const cy = await person('cy@');
  expect(cy).toMatchObject({ lastSeen: null, lastSeenState: 'unlicensed', mfaEnabled: true });
  expect(cy.risk.unknowns).toEqual(['Last sign-in']);
});

test('the counts follow members, exemptions and hiding, and each day is kept', async () => {
  const { admin, server, companyId, person, opportunity } = await setUp();
  const metrics = async () => (await admin.call(getIdentityMetrics, {})).data;
  const first = await metrics();
  expect(first).toMatchObject({ totalUsers: 7, totalConsoleAccess: 2, totalPlatformUsers: 1 });

  const departed = (await opportunity('people-departed-active'))!;
  const { opportunities } = await person('lee@');
  await admin.call(acceptFindings, {
    ignoredAssets: [
      {
        externalId: departed.asset_external_id!,
        ruleCode: departed.rule_code,
        reason: 'On leave.',
      },
    ],
  });
  expect((await person('lee@')).opportunities).toBe(opportunities - 1);

  server.skip(2 * DAY);
  await settledAccounts(admin);
  await server.addUser({ companyId, role: 'EMPLOYEE' }, { email: 'cy@contoso.example' });
  await admin.call(hideIdentityUser, { userId: (await person('temp@')).userId, isHidden: true });
  expect(await metrics()).toMatchObject({
    totalUsers: 6,
    totalHidden: 1,
    totalPlatformUsers: 2,
    totalMfaEnabled: first.totalMfaEnabled - 2,
  });
  const days = (await admin.call(getMfaAdoption, { days: 60 })).data;
  expect(days.map(({ mfaUsers }) => mfaUsers - first.totalMfaEnabled)).toEqual([0, 0, -2]);
});

test('the people rules go with the last suite, and cannot be disconnected before', async () => {
  const { admin, companyId, microsoft, slack, opportunity } = await setUp();
  const id = (await opportunity('people-departed-active'))!.integration_id;
  expect((await admin.refusal(disconnectIntegration, { companyId, id })).code).toBe('CONFLICT');
  for (const source of [microsoft, slack])
    await admin.call(disconnectIntegration, { companyId, id: source.id });
  expect((await settledAccounts(admin)).map(({ platform }) => platform)).toEqual(['EMAIL_DNS']);
});

test('a declared emergency account may be left out of a policy', async () => {
  const { admin, companyId, microsoft, slack, apis, rescan, opportunity } = await setUp();
  for (const policy of apis.MS365.tenant.policies) policy.conditions.users.excludeUsers = ['id-bo'];
  await rescan(microsoft);
  expect((await opportunity('m365-mfa-all-users'))!.label).toBe('Open');
  const change = { companyId, emergencyAccounts: ['Bo@Contoso.example'] };
  await admin.call(updateIntegration, { ...change, id: microsoft.id });
  await settledAccounts(admin);
  expect((await opportunity('m365-mfa-all-users'))!.label).toBe('Closed');
  expect((await admin.refusal(updateIntegration, { ...change, id: slack.id })).code).toBe(
    'INVALID_INPUT',
  );
});

onEachDatabase((newPlace) => {
  test('the server searches, sorts and pages as the offline query does', async () => {
    const { admin, everyone } = await setUp(await newPlace());
    await admin.call(hideIdentityUser, { userId: (await everyone())[2]!.userId, isHidden: true });
    const all = await admin.tenant.read((db) => readPeople(db, 100));
    const queries = fc.record({
      page: fc.integer({ min: 1, max: 2 }),
      limit: fc.integer({ min: 1, max: 6 }),
      search: fc.constantFrom(undefined, undefined, 'CY', 'ÉM', 'em@', '%', '_'),
      statusFilter: fc.constantFrom(undefined, undefined, 'Suspended', 'Hidden'),
      sortBy: fc.constantFrom(...USER_SORTS),
      sortOrder: fc.constantFrom(undefined, 'asc', 'desc'),
    });
    const ids = ({ users, ...counts }: { users: { userId: string }[] }) => [
      users.map(({ userId }) => userId),
      counts,
    ];
    await fc.assert(
      fc.asyncProperty(queries, async (query) => {
        expect(ids((await admin.call(listIdentityUsers, query)).data)).toEqual(
          ids(queryUsers(all, query)),
        );
      }),
      { seed: 5, numRuns: 40 },
    );
  });
});

describe.skipIf(nsd.missing)(titleWith(nsd, 'mail domains'), () => {
  test("a suite's domains are added once, and users add their own as they type them", async () => {
    const dns = await startDns({
      'contoso.example': usualZone('contoso.example'),
      'bare.example': [],
    });
    onTestFinished(dns.close);
    const { admin, companyId, rescan, microsoft } = await setUp(undefined, {
      env: { PARAPET_DNS_SERVER: dns.address },
    });
    const domains = async () =>
      (await settledAccounts(admin)).filter(({ platform }) => platform === 'EMAIL_DNS');
    const [own] = await domains();
    expect(own).toMatchObject({ accountId: 'contoso.example', error: null });
    await admin.call(disconnectIntegration, { companyId, id: own!.id });
    await rescan(microsoft);
    expect(await domains()).toEqual([]);

    expect(await admin.refusal(addMailDomain, { domain: '192.0.2.1' })).toMatchObject({
      field: 'domain',
    });
    for (const domain of [' https://Bare.Example/contact ', 'info@bare.example'])
      await admin.call(addMailDomain, { domain });
    expect(await domains()).toMatchObject([{ accountId: 'bare.example' }]);
    const { nonCompliant } = await admin.call(listOpportunities, { platforms: ['EMAIL_DNS'] });
    expect(nonCompliant[0]!.rule_code).toBe('dns-dmarc-missing');
    const openToday = async (area: 'email' | 'saas') =>
      (await admin.call(getDailyReport, { area })).data
        .filter(({ detailed_value }) => Object.values(detailed_value).some(Boolean))
        .map(({ platform }) => platform);
    expect(await openToday('email')).toEqual(['EMAIL_DNS']);
    expect(await openToday('saas')).toEqual(['MS365', 'SLACK']);
  });
});
