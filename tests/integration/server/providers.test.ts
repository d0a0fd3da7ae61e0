import { expect, test } from 'vitest';
import { tenantOf } from '../../../src/server/db/tenant.ts';
import { choosePlan, decide } from '../../../src/server/operator/commands.ts';
import { listAuditLog } from '../../../src/shared/contract/audit.ts';
import { getMember, register } from '../../../src/shared/contract/auth.ts';
import { getCompany } from '../../../src/shared/contract/company.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { acceptFindings, restoreFindings } from '../../../src/shared/contract/findings.ts';
import { disconnectIntegration } from '../../../src/shared/contract/integrations.ts';
import { acceptInvite, inviteMember } from '../../../src/shared/contract/members.ts';
import { decideProvider, listAllCompanies } from '../../../src/shared/contract/operator.ts';
import {
  listClients,
  listPortfolioRules,
  scanClients,
} from '../../../src/shared/contract/portfolio.ts';
import * as providers from '../../../src/shared/contract/providers.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addProvider, becomeClient, inboxOf } from '../../support/server-providers.ts';
import { addSource, PUBLIC_ACL, VERSIONING } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, withQuotas, type TestOptions } from '../../support/server.ts';

const PERSON = { firstName: 'Test', lastName: 'User', password: 'four unrelated words' };

onEachDatabase((newPlace) => {
  async function setUp(options?: TestOptions) {
    const place = await newPlace();
    const server = await startTestServer(place, { isShared: true, jobs: NO_JOBS, ...options });
    const operator = await server.addUser();
    const [provider, client] = [await addProvider(server), await server.addUser()];
    return {
      place,
      server,
      operator,
      provider,
      client,
      inside: server.client(provider.token, client.companyId),
    };
  }

  test("the operator decides an application, except on one's own computer", async () => {
    const { place, operator, client: applicant } = await setUp();
    expect(await applicant.call(providers.applyAsProvider, { note: 'Twelve clients.' })).toEqual({
      status: 'pending',
    });
    expect((await applicant.refusal(providers.createClient, { name: 'Too early' })).code).toBe(
      'FORBIDDEN',
    );
    const [waiting] = (await operator.call(listAllCompanies, {})).companies;
    expect(waiting).toMatchObject({
      id: applicant.companyId,
      applicationNote: 'Twelve clients.',
      members: 1,
    });
    await operator.call(decideProvider, { id: waiting!.id, isApproved: false });
    await decide(place, waiting!.name.toUpperCase(), true);
    expect(
      (await inboxOf(applicant)).map(({ notification_type }) => notification_type).toSorted(),
    ).toEqual(['PROVIDER_APPLICATION_APPROVED', 'PROVIDER_APPLICATION_DENY']);
    expect((await applicant.call(getMember, {})).companyType).toBe('SERVICE_PROVIDER');

    const { client: alone } = await setUp({ isShared: false });
    expect(await alone.call(providers.applyAsProvider, {})).toEqual({ status: 'approved' });
  });

  test('an invite is declined, sent again, left to expire, and at last accepted', async () => {
    const { server, provider, client, inside } = await setUp();
    const { inviteId } = await provider.call(providers.inviteClient, { email: client.email });
    await inside.refusal(getDashboard, {});
    await client.call(providers.declineProvider, { inviteId });
    expect(await inboxOf(client)).toMatchObject([
      { status: 'READ', data: { invite_id: inviteId, accept: false } },
    ]);
    expect((await client.refusal(providers.acceptProvider, { inviteId })).message).toBe(
      'This invite was already declined.',
    );

    await provider.call(providers.resendClientInvite, { inviteId });
    server.skip(14 * DAY);
    expect((await client.refusal(providers.acceptProvider, { inviteId })).code).toBe('EXPIRED');
    await provider.call(providers.resendClientInvite, { inviteId });
    await client.call(providers.acceptProvider, { inviteId });
    expect((await inboxOf(client)).map(({ data }) => data.accept)).toEqual([true, false]);
    expect((await inboxOf(provider)).map(({ notification_type }) => notification_type)).toEqual([
      'PROVIDER_INVITATION_ACCEPT_TO_PROVIDER',
      'PROVIDER_INVITATION_DECLINE_TO_PROVIDER',
    ]);
    expect(await inside.call(getCompany, {})).toMatchObject({
      role: 'ADMIN',
      managedBy: { id: provider.companyId },
    });
  });

  test('an invite waits for someone who has no account yet', async () => {
    const { server, provider } = await setUp();
    const email = 'later@example.com';
    const { inviteId } = await provider.call(providers.inviteClient, { email });
    const later = server.client(
      (await server.client().call(register, { ...PERSON, email, companyName: 'Later' })).token,
    );
    expect(await inboxOf(later)).toMatchObject([{ data: { invite_id: inviteId } }]);
    await provider.call(providers.endManagement, { inviteId });
    expect(await inboxOf(later)).toEqual([]);
  });

  test("a provider's work is logged in its name, and removing it cuts access, alerts and all", async () => {
    const { server, provider, client, inside } = await setUp();
    const inviteId = await becomeClient(client, provider);
    const source = await addSource(server, client);
    await source.store({ reports: { [PUBLIC_ACL]: 'fail' } });
    await provider.call(providers.enterClient, { companyId: client.companyId });
    expect((await provider.call(getMember, {})).currentImpersonatedCompanyId).toBe(
      client.companyId,
    );
    await inside.call(acceptFindings, {
      filter: { integrationId: source.id, ruleCode: PUBLIC_ACL, reason: 'A website.' },
    });
    expect((await client.call(listAuditLog, {})).data[0]).toMatchObject({
      actorEmail: provider.email,
      inNameOf: (await provider.call(getCompany, {})).name,
      detail: `Accepted reports (${PUBLIC_ACL}). Reason: A website.`,
    });
    expect(await inboxOf(provider, 'NEW_FIX_IMMEDIATELY_FINDING')).toHaveLength(1);

    await client.call(providers.endManagement, { inviteId });
    expect((await inside.refusal(getDashboard, {})).code).toBe('NO_COMPANY_ACCESS');
    expect(await provider.call(listClients, {})).toEqual({
      currentImpersonatedCompanyId: null,
      companies: [],
    });
    expect(await inboxOf(provider, 'NEW_FIX_IMMEDIATELY_FINDING')).toEqual([]);
  });

  test('a client created outright is deleted only on purpose, or handed to its own admin', async () => {
    const { server, provider } = await setUp({ env: withQuotas({ clients: 2 }) });
    const { companyId, adminInvite } = await provider.call(providers.createClient, {
      name: 'Bakery',
      adminEmail: 'owner@example.com',
    });
    expect((await provider.refusal(providers.createClient, { name: ' BAKERY ' })).code).toBe(
      'CONFLICT',
    );
    await (await addProvider(server)).call(providers.createClient, { name: 'Bakery' });
    await provider.call(providers.createClient, { name: 'Florist' });
    expect((await provider.refusal(providers.createClient, { name: 'One too many' })).code).toBe(
      'QUOTA_EXCEED',
    );

    const inside = server.client(provider.token, companyId);
    expect(
      (await inside.refusal(inviteMember, { email: provider.email, role: 'ADMIN' })).code,
    ).toBe('CONFLICT');
    const spare = await inside.call(inviteMember, { email: 'spare@example.com', role: 'ADMIN' });
    const tokenOf = (link: string | null) => link!.split('/').at(-1)!;
    const owner = server.client(
      (await server.client().call(acceptInvite, { ...PERSON, token: tokenOf(adminInvite!.link) }))
        .token,
    );
    expect((await inside.call(getCompany, {})).mayManageMembers).toBe(false);

    const [bakery, florist] = (await provider.call(listClients, {})).companies;
    expect((await provider.refusal(providers.endManagement, florist!)).field).toBe('deleteCompany');
    for (const client of [bakery!, florist!])
      await provider.call(providers.endManagement, { ...client, deleteCompany: true });
    expect((await owner.call(getCompany, {})).name).toBe('Bakery');
    expect(
      (await server.client().refusal(acceptInvite, { ...PERSON, token: tokenOf(spare.link) })).code,
    ).toBe('EXPIRED');
    expect(
      await server.services.database.read((db) =>
        db.selectFrom('companies').select('id').where('name', '=', 'Florist').execute(),
      ),
    ).toEqual([]);
  });

  test("after every kind of change, a client's row says what its dashboard says", async () => {
    const { server, provider, client } = await setUp();
    await becomeClient(client, provider);
    async function expectSame() {
      const { grade, score, coverage, open, trend, checkedAt } = await client.call(
        getDashboard,
        {},
      );
      const { posture } = (await provider.call(listClients, {})).companies[0]!;
      expect(posture).toMatchObject({
        grade,
        score,
        coverage,
        open,
        lastScanAt: checkedAt,
        trend: trend.map((day) => day.score),
      });
      return grade.label;
    }
    expect(await expectSame()).toBe('Not graded');
    const source = await addSource(server, client);
    await source.store({
      a: { [PUBLIC_ACL]: 'fail', [VERSIONING]: 'fail' },
      b: { [PUBLIC_ACL]: 'unknown' },
    });
    expect(await expectSame()).toBe('C');
    server.skip(9 * DAY);
    await expectSame();
    const filter = { integrationId: source.id, ruleCode: PUBLIC_ACL };
    await client.call(acceptFindings, { filter: { ...filter, reason: 'A website.' } });
    expect(await expectSame()).toBe('A at best');
    await client.call(restoreFindings, { filter });
    server.skip(40 * DAY);
    await expectSame();
    await client.call(disconnectIntegration, { companyId: client.companyId, id: source.id });
    expect(await expectSame()).toBe('Not graded');
  });

  test('a client with an account that was never scanned is not counted as passing', async () => {
    const { server, provider, client } = await setUp();
    const other = await server.addUser();
    for (const each of [client, other]) await becomeClient(each, provider);
    await (await addSource(server, other)).store({ a: { [PUBLIC_ACL]: 'fail' } });
    const unscanned = await addSource(server, client, '210987654321');
    await (await addSource(server, client)).store({ a: { [PUBLIC_ACL]: 'pass' } });
    const notChecked = async () =>
      (await provider.call(listPortfolioRules, {})).data[0]!.notChecked;
    expect(await notChecked()).toEqual([client.companyId]);
    await unscanned.store({ b: { [PUBLIC_ACL]: 'pass' } });
    expect(await notChecked()).toEqual([]);
  });

  test('the view by rule lists failing and unread clients, and Scan all skips those that may not scan', async () => {
    const { place, server, provider } = await setUp();
    const clients = [];
    for (const verdict of ['fail', 'unknown', 'pass'] as const) {
      const { companyId } = await provider.call(providers.createClient, { name: verdict });
      const inside = {
        ...provider,
        ...server.client(provider.token, companyId),
        companyId,
        tenant: tenantOf(server.services, companyId),
      };
      const source = await addSource(server, inside);
      await source.store({ a: { [PUBLIC_ACL]: verdict } });
      clients.push({ companyId, oppo_id: (await source.opportunity())!.oppo_id });
    }
    expect((await provider.call(listPortfolioRules, {})).data).toMatchObject([
      {
        rule_code: PUBLIC_ACL,
        failing: [{ ...clients[0], assets: 1 }],
        notChecked: [clients[1]!.companyId],
      },
    ]);
    await choosePlan(place, 'pass', { status: 'canceled' });
    expect(await provider.call(scanClients, {})).toEqual({ clients: 2, accounts: 2, skipped: 1 });
    const { companies } = await provider.call(listClients, {});
    expect(companies.map(({ name, posture }) => `${name} ${posture!.scanning}`)).toEqual([
      'fail 1',
      'pass 0',
      'unknown 1',
    ]);
    expect(
      (await provider.call(listClients, { isIncludedOpportunity: false })).companies[0]!.posture,
    ).toBeNull();
  });
});
