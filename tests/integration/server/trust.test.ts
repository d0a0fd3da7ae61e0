import { expect, test } from 'vitest';
import { startDueReports } from '../../../src/server/reports/due.ts';
import { getMember } from '../../../src/shared/contract/auth.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { getImage, setCompanyLogo } from '../../../src/shared/contract/images.ts';
import * as members from '../../../src/shared/contract/members.ts';
import { allowReportShare } from '../../../src/shared/contract/notifications.ts';
import { getReportPdf } from '../../../src/shared/contract/reports.ts';
import { setRulePriority } from '../../../src/shared/contract/rule-settings.ts';
import { listRevisions } from '../../../src/shared/contract/sync.ts';
import * as trust from '../../../src/shared/contract/trust.ts';
import { actionOf } from '../../../src/shared/domain/notification-action.ts';
import { DAY } from '../../../src/shared/domain/time.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { inboxOf } from '../../support/server-providers.ts';
import { addSource, arn, PUBLIC_ACL, VERSIONING } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, type Caller } from '../../support/server.ts';

const PNG = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1').toString('base64');
const PERSON = { firstName: 'New', lastName: 'Comer', password: 'four unrelated words' };
const pdf = (name: string, text = '%PDF-1.7') => ({ name, content: new Blob([text]) });
const tokenOf = (link: string | null) => link!.split(/[/=]/).at(-1)!;
const codes = (rules: trust.ReportRule[]) => rules.map(({ rule_code }) => rule_code);

async function leadsTo(caller: Pick<Caller, 'call'>, type: string) {
  return (await inboxOf(caller, type)).map((each) => [each.company.id, actionOf(each, true)]);
}

onEachDatabase((newPlace) => {
  async function setUp() {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS });
    const [owner, buyer] = [await server.addUser(), await server.addUser()];
    const source = await addSource(server, owner);
    await source.store({
      'secret-a': { [PUBLIC_ACL]: 'fail', [VERSIONING]: 'pass' },
      'secret-b': { [PUBLIC_ACL]: 'fail', [VERSIONING]: 'unknown' },
    });
    return { server, owner, buyer, source, id: owner.companyId };
  }

  test('a recipient sees what was shared, and nothing before or after', async () => {
    const { server, owner, buyer, id } = await setUp();
    const rival = await server.addUser();
    const colleague = await server.addUser({ companyId: buyer.companyId, role: 'ADMIN' });
    const employee = await server.addUser({ companyId: buyer.companyId, role: 'EMPLOYEE' });
    const logo = (await owner.call(setCompanyLogo, { content: PNG })).imageId!;
    await owner.call(acceptFindings, {
      ignoredAssets: [{ externalId: arn('secret-b'), ruleCode: PUBLIC_ACL, reason: 'A website.' }],
    });
    const refused = (email: string) => owner.refusal(trust.shareTrustReport, { email });
    expect((await refused('nobody@example.com')).code).toBe('INVALID_USER');
    expect((await refused(owner.email)).code).toBe('INVALID_USER');
    expect((await refused(employee.email)).code).toBe('REGULAR_USER');
    await buyer.refusal(trust.getTrustReport, { id });
    for (const { email } of [buyer, rival]) await owner.call(trust.shareTrustReport, { email });
    const documentId = (await owner.call(trust.uploadTrustDocument, pdf('Отчёт.PDF'))).id;

    const { data } = await buyer.call(trust.getTrustReport, { id });
    expect(JSON.stringify(data)).not.toMatch(/secret-|123456789012/);
    expect(data).toMatchObject({ grade: { label: 'C' }, ownerEmail: owner.email, compliant: [] });
    expect(data.exemptions).toMatchObject([{ accepted: [{ reason: 'A website.', count: 1 }] }]);
    expect(data.notChecked).toMatchObject([{ rule_code: VERSIONING, causes: ['denied'] }]);
    await owner.call(trust.updateTrustReport, { showsAssetNames: true });
    expect((await buyer.call(trust.getTrustReport, { id })).data.nonCompliant).toMatchObject([
      { assets: ['secret-a'], accepted: [{ assets: ['secret-b'] }] },
    ]);
    await buyer.call(getImage, { id: logo });
    await buyer.call(trust.getTrustDocument, { id, documentId });

    const on = { id, ruleCode: PUBLIC_ACL };
    await buyer.call(trust.addTrustComment, { ...on, text: 'Why?' });
    await owner.call(trust.addTrustComment, { ...on, text: 'Soon.', readerId: buyer.userId });
    await rival.call(trust.addTrustComment, { ...on, text: 'And?', readerId: buyer.userId });
    await owner.call(trust.addTrustComment, { ...on, text: 'To all.' });
    const texts = async (caller: Caller) =>
      (await caller.call(trust.listTrustComments, { id })).data.map(({ text }) => text).toSorted();
    expect(await texts(buyer)).toEqual(['Soon.', 'To all.', 'Why?']);
    expect(await texts(rival)).toEqual(['And?', 'To all.']);

    const link = (path: string) => ({ kind: 'link', label: 'View', path });
    const atReport = [[buyer.companyId, link(`/trust?report=${id}`)]];
    const atRule = link(`/trust?report=${id}&rule=${PUBLIC_ACL}`);
    expect(await leadsTo(buyer, 'TRUST_REPORT_SHARE_TO_CUSTOMER')).toEqual(atReport);
    expect(await leadsTo(buyer, 'TRUST_FILE_UPLOAD')).toEqual(atReport);
    expect(await leadsTo(rival, 'TRUST_COMMENT_CREATE')).toEqual([[rival.companyId, atRule]]);
    expect((await leadsTo(owner, 'TRUST_COMMENT_CREATE'))[0]).toEqual([id, atRule]);
    const { views } = await owner.call(trust.getTrustAccess, {});
    expect(views.map(({ email, what }) => `${email} ${what}`).toSorted()).toEqual([
      `${buyer.email} Downloaded Отчёт.PDF`,
      `${buyer.email} Opened the report`,
    ]);

    await owner.call(trust.revokeTrustShare, { email: buyer.email });
    for (const outsider of [buyer, colleague]) {
      const refusals = [
        await outsider.refusal(trust.getTrustReport, { id }),
        await outsider.refusal(getReportPdf, { id }),
        await outsider.refusal(trust.listTrustComments, { id }),
        await outsider.refusal(trust.addTrustComment, { ...on, text: 'Hello?' }),
        await outsider.refusal(trust.getTrustDocument, { id, documentId }),
        await outsider.refusal(getImage, { id: logo }),
      ];
      expect(new Set(refusals.map(({ code }) => code))).toEqual(new Set(['NOT_FOUND']));
      expect((await outsider.call(trust.listSharedReports, {})).data).toEqual([]);
      expect(await inboxOf(outsider)).toEqual([]);
    }
  });

  test('a request grants only the admin who asked, and only while they are one', async () => {
    const { server, owner, buyer, id } = await setUp();
    const ask = () => buyer.attempt(trust.requestTrustReport, { email: owner.email });
    expect([(await ask()).ok, (await ask()).ok]).toEqual([true, false]);
    await owner.call(trust.answerTrustRequest, { email: buyer.email, isGranted: false });
    expect((await buyer.call(trust.listSharedReports, {})).requests[0]!.isRejected).toBe(true);
    expect((await ask()).ok).toBe(false);
    server.skip(7 * DAY + 1);
    await ask();
    const [asked, rejected] = await inboxOf(owner, 'TRUST_REPORT_SHARE_REQUEST_TO_OWNER');
    expect(rejected!.data.accept).toBe(false);
    await owner.call(allowReportShare, { notificationId: asked!.id, email: buyer.email });
    expect((await buyer.call(trust.getTrustReport, { id })).data.grade.isStale).toBe(true);

    const other = await server.addUser({ companyId: buyer.companyId, role: 'ADMIN' });
    await other.call(members.setMemberRole, { userId: buyer.userId, role: 'TRUST_MANAGE' });
    await buyer.refusal(trust.getTrustReport, { id });
    expect(await owner.call(trust.getTrustAccess, {})).toMatchObject({
      shares: [{ status: 'ended' }],
      requests: [],
    });
  });

  test('an account made from a copied invite gets a share only by its link', async () => {
    const { server, owner, buyer, id } = await setUp();
    const email = 'ciso@customer.example';
    const invite = await buyer.call(members.inviteMember, { email, role: 'ADMIN' });
    const joined = await server
      .client()
      .call(members.acceptInvite, { ...PERSON, token: tokenOf(invite.link) });
    const holder = server.client(joined.token);
    await holder.call(trust.requestTrustReport, { email: owner.email });
    expect((await owner.call(trust.getTrustAccess, {})).requests[0]!.isEmailProven).toBe(false);

    const { status, link } = await owner.call(trust.shareTrustReport, { email });
    expect(status).toBe('waiting');
    await holder.refusal(trust.getTrustReport, { id });
    expect(await inboxOf(holder)).toEqual([]);
    const token = tokenOf(link);
    expect((await buyer.refusal(trust.claimTrustReport, { token })).code).toBe('EXPIRED');
    await holder.call(trust.claimTrustReport, { token });
    await holder.call(trust.getTrustReport, { id });
    await holder.refusal(trust.claimTrustReport, { token });
  });

  test("an auditor's access ends on its date, before anything tidies up", async () => {
    const { server, owner, buyer, id } = await setUp();
    const inDays = (days: number) => new Date(server.services.now() + days * DAY).toISOString();
    const invite = (email: string, days: number) =>
      ({ email, role: 'TRUST_MANAGE', accessEndsAt: inDays(days) }) as const;
    await owner.refusal(members.inviteMember, invite('past@audit.example', -1));
    await owner.refusal(members.inviteMember, { ...invite('a@audit.example', 1), role: 'ADMIN' });
    const linkFor = async (email: string) =>
      tokenOf((await owner.call(members.inviteMember, invite(email, 2))).link);
    const joined = await server
      .client()
      .call(members.acceptInvite, { ...PERSON, token: await linkFor('a@audit.example') });
    await buyer.call(members.joinByInvite, { token: await linkFor(buyer.email) });
    const [auditor, visitor] = [server.client(joined.token), server.client(buyer.token, id)];
    await auditor.call(trust.addTrustComment, { ruleCode: PUBLIC_ACL, text: 'Evidence?' });
    await owner.call(trust.uploadTrustDocument, pdf('evidence.pdf'));
    expect(await inboxOf(auditor, 'TRUST_FILE_UPLOAD')).toHaveLength(1);
    const { userId } = joined.member;
    await owner.call(members.setMemberRole, { userId, ...invite('', 4) });
    await owner.call(members.setMemberRole, { userId, role: 'TRUST_MANAGE' });

    server.skip(3 * DAY);
    await auditor.call(trust.getTrustReport, {});
    expect((await visitor.refusal(trust.getTrustReport, {})).code).toBe('NO_COMPANY_ACCESS');
    expect(await inboxOf(buyer)).toEqual([]);
    expect((await buyer.call(listRevisions, {})).companies).toHaveLength(1);
    server.skip(DAY);
    expect((await auditor.refusal(trust.getTrustReport, {})).code).toBe('NO_COMPANY_ACCESS');

    await startDueReports(server.services);
    expect((await owner.call(members.listMembers, {})).members).toHaveLength(1);
    expect((await auditor.refusal(getMember, {})).code).toBe('UNAUTHENTICATED');
    expect((await buyer.call(getMember, {})).otherCompanies).toEqual([]);
    expect((await owner.call(trust.listTrustComments, {})).data).toHaveLength(1);
  });

  test('a report tells fixes, changed rules and unread accounts from passes', async () => {
    const { owner, source } = await setUp();
    const report = async () => (await owner.call(trust.getTrustReport, {})).data;
    await source.store({ 'secret-a': { [PUBLIC_ACL]: 'pass', [VERSIONING]: 'fail' } });
    await owner.call(setRulePriority, {
      ruleCode: VERSIONING,
      priority: null,
      reason: 'Backed up.',
    });
    expect(await report()).toMatchObject({
      grade: { label: 'A+' },
      fixed: [{ rule_code: PUBLIC_ACL, count: 1 }],
      changedRules: [{ ruleCode: VERSIONING, priority: null, reason: 'Backed up.' }],
      categoriesWithCount: [{ name: 'Cloud', compliant: 1, nonCompliant: 0, total: 1 }],
    });
    await owner.refusal(trust.addTrustComment, { ruleCode: VERSIONING, text: 'Why?' });
    await owner.tenant.write((db) => db.updateTable('sources').set({ last_error: '{}' }).execute());
    const unread = await report();
    expect([codes(unread.compliant), codes(unread.notChecked)]).toEqual([[], [PUBLIC_ACL]]);

    const refusal = async (file: ReturnType<typeof pdf>) =>
      (await owner.refusal(trust.uploadTrustDocument, file)).message;
    expect(await refusal(pdf('page.html', '<script>'))).toMatch(/not a PDF, DOCX/);
    expect(await refusal(pdf('report.txt'))).toMatch(/must end in \.pdf/);
    expect(await refusal(pdf('program.csv', 'MZ\0\0'))).toMatch(/not a PDF/);
    expect(await refusal(pdf('empty.pdf', ''))).toMatch(/empty/);
    expect(await refusal(pdf('big.txt', 'x'.repeat(20 * 2 ** 20 + 1)))).toMatch(/20 MB/);
  });
});
