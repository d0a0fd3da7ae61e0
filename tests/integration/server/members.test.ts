import '../../support/quick-hashing.ts';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exportAuditLog, listAuditLog, listFeedback } from '../../../src/shared/contract/audit.ts';
import { getMember } from '../../../src/shared/contract/auth.ts';
import { getCompany, updateCompany } from '../../../src/shared/contract/company.ts';
import { getImage, setAvatar } from '../../../src/shared/contract/images.ts';
import {
  acceptInvite,
  inviteMember,
  joinByInvite,
  listMembers,
  readInvite,
  removeMember,
  revokeInvite,
  setMemberRole,
} from '../../../src/shared/contract/members.ts';
import { inviteClient } from '../../../src/shared/contract/providers.ts';
import { reportIssue } from '../../../src/shared/contract/remediation.ts';
import type { Role } from '../../../src/shared/domain/role.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { mailpit, startMailpit } from '../../support/mailpit.ts';
import { titleWith } from '../../support/peers.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addProvider } from '../../support/server-providers.ts';
import { PUBLIC_ACL } from '../../support/server-scans.ts';
import {
  startTestServer,
  withQuotas,
  type Caller,
  type TestOptions,
} from '../../support/server.ts';

const PERSON = { firstName: 'New', lastName: 'Colleague', password: 'four unrelated words' };

async function invite(admin: Caller, email: string, role: Role = 'EMPLOYEE') {
  const { id, link } = await admin.call(inviteMember, { email, role });
  return { id, token: link!.split('/').at(-1)! };
}

onEachDatabase((newPlace) => {
  async function setUp(options?: TestOptions, admin = {}) {
    const server = await startTestServer(await newPlace(), options);
    const operator = await server.addUser();
    return {
      server,
      operator,
      admin: await server.addUser(undefined, admin),
      nobody: server.client(),
    };
  }

  test('without mail an invite is a link, which makes an account in the invited role', async () => {
    const { admin, nobody } = await setUp();
    const { token } = await invite(admin, 'Auditor@Example.com', 'TRUST_MANAGE');
    expect(await nobody.call(readInvite, { token })).toMatchObject({
      email: 'auditor@example.com',
      hasAccount: false,
    });
    const { member, recoveryCodes } = await nobody.call(acceptInvite, { token, ...PERSON });
    expect(member).toMatchObject({
      companyId: admin.companyId,
      role: 'TRUST_MANAGE',
      isAdminRole: false,
      isOperator: false,
    });
    expect(recoveryCodes).toHaveLength(10);
    expect(await admin.call(listMembers, {})).toMatchObject({
      members: { length: 2 },
      invites: [],
    });
    expect((await nobody.refusal(acceptInvite, { token, ...PERSON })).message).toBe(
      'This invite was already used.',
    );
  });

  test.skipIf(mailpit.missing)(
    titleWith(mailpit, "a mailed invite's link is in the mail alone, and names stay text"),
    async () => {
      const mail = await startMailpit();
      onTestFinished(() => mail.stop());
      const { admin, nobody } = await setUp({ env: mail.env }, { first_name: '<img src=x>' });
      expect(
        await admin.call(inviteMember, { email: 'new@example.com', role: 'ADMIN' }),
      ).toMatchObject({ link: null, mail: { isSent: true } });
      const { link, html, text } = await mail.next('new@example.com');
      expect([html.includes('<img'), text.includes('<img src=x>')]).toEqual([false, true]);
      const { member } = await nobody.call(acceptInvite, {
        token: link!.split('/').at(-1)!,
        ...PERSON,
      });
      expect(member).toMatchObject({ isAdminRole: true, isEmailVerified: true });
    },
  );

  test('each way that an invite ends has its own message', async () => {
    const { server, admin, nobody } = await setUp();
    const why = async ({ token }: { token: string }) =>
      (await nobody.refusal(readInvite, { token })).message;
    const [replaced, withdrawn] = [
      await invite(admin, 'a@example.com'),
      await invite(admin, 'a@example.com'),
    ];
    await admin.call(revokeInvite, withdrawn);
    const leaver = await server.addUser({ companyId: admin.companyId, role: 'ADMIN' });
    const keptByLeaver = await invite(leaver, 'back-door@example.com', 'ADMIN');
    await admin.call(removeMember, { userId: leaver.userId });
    expect([
      await why(replaced),
      await why(withdrawn),
      await why(keptByLeaver),
      await why({ token: 'typo' }),
    ]).toEqual([
      'A newer invite replaced this one.',
      'This invite was withdrawn.',
      'Whoever sent this invite is no longer an admin there.',
      'This invite link is not valid.',
    ]);
    const old = await invite(admin, 'b@example.com');
    server.skip(7 * DAY);
    expect(await why(old)).toBe('This invite has expired.');
  });

  test('someone with an account joins a second company, and keeps their own when removed', async () => {
    const { server, operator, admin, nobody } = await setUp();
    const auditor = await server.addUser();
    const { token } = await invite(admin, auditor.email, 'TRUST_MANAGE');
    expect((await nobody.refusal(acceptInvite, { token, ...PERSON })).code).toBe('CONFLICT');
    expect((await operator.refusal(joinByInvite, { token })).code).toBe('FORBIDDEN');
    expect((await auditor.call(joinByInvite, { token })).member.otherCompanies).toEqual([
      { id: admin.companyId, name: expect.any(String), role: 'TRUST_MANAGE' },
    ]);
    const there = server.client(auditor.token, admin.companyId);
    await admin.call(updateCompany, { numberOfEmployees: 42 });
    expect(await there.call(getCompany, {})).toMatchObject({
      role: 'TRUST_MANAGE',
      numberOfEmployees: null,
      plan: { id: 'withheld', status: 'withheld', quotas: { members: 0 } },
    });
    const outsider = await invite(admin, 'outsider@example.com', 'TRUST_MANAGE');
    expect(
      (await nobody.call(acceptInvite, { token: outsider.token, ...PERSON })).member,
    ).toMatchObject({ numberOfEmployees: null, plan_id: 'withheld' });
    await admin.call(removeMember, { userId: auditor.userId });
    expect((await there.refusal(getCompany, {})).code).toBe('NO_COMPANY_ACCESS');
    expect((await auditor.call(getMember, {})).otherCompanies).toEqual([]);
  });

  test('the last admin cannot be removed or demoted, even by two admins at once', async () => {
    const { server, admin } = await setUp();
    const demote = (by: Caller, whom: Caller) =>
      by.attempt(setMemberRole, { userId: whom.userId, role: 'EMPLOYEE' });
    expect((await admin.refusal(removeMember, { userId: admin.userId })).message).toMatch(
      /^The last admin/,
    );
    const second = await server.addUser({ companyId: admin.companyId, role: 'ADMIN' });
    const outcomes = await Promise.all([demote(admin, second), demote(second, admin)]);
    expect(outcomes.filter(({ ok }) => ok)).toHaveLength(1);
  });

  test("a removed member's sessions end at once, but the operator's account stays", async () => {
    const { server, operator } = await setUp();
    const [colleague, leaver] = [
      await server.addUser({ companyId: operator.companyId, role: 'ADMIN' }),
      await server.addUser({ companyId: operator.companyId, role: 'EMPLOYEE' }),
    ];
    await colleague.call(removeMember, { userId: leaver.userId });
    expect((await leaver.refusal(getMember, {})).code).toBe('UNAUTHENTICATED');
    expect((await colleague.refusal(removeMember, { userId: operator.userId })).message).toMatch(
      /operator/,
    );
    await operator.call(getCompany, {});
  });

  test('open invites count against the quota of members', async () => {
    const { admin } = await setUp({ env: withQuotas({ members: 2 }) });
    await invite(admin, 'a@example.com');
    await invite(admin, 'a@example.com');
    expect(
      (await admin.refusal(inviteMember, { email: 'b@example.com', role: 'ADMIN' })).code,
    ).toBe('QUOTA_EXCEED');
  });

  test('one address cannot be flooded with invites, while others can still be invited', async () => {
    const { server } = await setUp();
    const provider = await addProvider(server);
    const input = { email: 'a@example.com', role: 'EMPLOYEE' } as const;
    for (const route of [inviteMember, inviteClient]) {
      for (let sent = 0; sent < 20; sent++) await provider.call(route, input);
      expect((await provider.refusal(route, input)).code).toBe('RATE_LIMITED');
      await provider.call(route, { ...input, email: 'b@example.com' });
    }
  });

  test('two admins who change different settings at once keep both changes', async () => {
    const { server, admin } = await setUp();
    const { database } = server.services;
    const { write } = database;
    vi.spyOn(database, 'write').mockImplementationOnce(async (lock, work) => {
      await admin.call(updateCompany, { name: 'Renamed', defaultScanHours: 6 });
      return write(lock, work);
    });
    expect(await admin.call(updateCompany, { numberOfEmployees: 12 })).toEqual(
      await admin.call(getCompany, {}),
    );
    expect(await admin.call(getCompany, {})).toMatchObject({
      name: 'Renamed',
      defaultScanHours: 6,
      numberOfEmployees: 12,
    });
  });

  test('the audit log pages, searches, and exports with formulas as text', async () => {
    const { admin } = await setUp({}, { first_name: '=1+1', last_name: 'Ärger' });
    for (const name of ['a', 'b', 'c']) await invite(admin, `${name}@example.com`);
    const first = await admin.call(listAuditLog, { limit: 2 });
    const rest = await admin.call(listAuditLog, { cursor: first.nextCursor! });
    expect([...first.data, ...rest.data].map(({ detail }) => detail)).toEqual(
      ['c', 'b', 'a'].map((name) => `Invited ${name}@example.com as Employee.`),
    );
    const { content } = await admin.call(exportAuditLog, { search: 'B@EXAMPLE.com as' });
    expect(parse(content, { bom: true, columns: true })).toMatchObject([
      { Name: "'=1+1 Ärger", Action: 'member.invited' },
    ]);
  });

  test('a picture must be a small PNG, JPEG or WebP, and only colleagues can see it', async () => {
    const { server, operator, admin } = await setUp();
    const webp = Buffer.from('RIFF\0\0\0\0WEBPVP8 ');
    const upload = (bytes: Buffer) => ({ content: bytes.toString('base64') });
    const id = (await admin.call(setAvatar, upload(webp))).imageId!;
    expect(
      (await admin.refusal(setAvatar, upload(Buffer.from('<svg onload="x()"/>')))).message,
    ).toMatch(/not a PNG/);
    expect(
      (await admin.refusal(setAvatar, upload(Buffer.concat([webp, Buffer.alloc(2 ** 21)]))))
        .message,
    ).toMatch(/2 MB/);
    const colleague = await server.addUser({ companyId: admin.companyId, role: 'EMPLOYEE' });
    expect(await colleague.call(getImage, { id })).toMatchObject({
      contentType: 'image/webp',
      content: new Uint8Array(webp),
    });
    expect((await operator.refusal(getImage, { id })).code).toBe('NOT_FOUND');
  });

  test("feedback is listed, and posted to the operator's webhook", async () => {
    const hook = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void hook.close());
    await once(hook, 'listening');
    const { admin } = await setUp({
      env: { PARAPET_FEEDBACK_WEBHOOK: `http://127.0.0.1:${(hook.address() as any).port}/` },
    });
    const posted = once(hook, 'request');
    await admin.call(reportIssue, { ruleCode: PUBLIC_ACL, feedback: 'Step 2 has moved.' });
    const [request, response] = await posted;
    expect(await json(request)).toMatchObject((await admin.call(listFeedback, {})).data[0]!);
    response.end();
  });
});
