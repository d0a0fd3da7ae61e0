import { expect, test } from 'vitest';
import { listAuditLog } from '../../../src/shared/contract/audit.ts';
import {
  answerChecklistItem,
  getChecklist,
  getChecklistAttachment,
  launchChecklist,
  listChecklists,
  setChecklistAttachment,
} from '../../../src/shared/contract/checklists.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { listFindings, verifyFix } from '../../../src/shared/contract/findings.ts';
import { disconnectIntegration } from '../../../src/shared/contract/integrations.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import type { RouteInput } from '../../../src/shared/contract/route.ts';
import { DAY, HOUR } from '../../../src/shared/domain/time.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { inboxOf } from '../../support/server-providers.ts';
import { startTestServer, withQuotas, type TestOptions } from '../../support/server.ts';

const MFA = 'checklist-zoom-two-factor';
const APPS = 'checklist-zoom-apps';

type Changes = Partial<RouteInput<typeof answerChecklistItem>>;

onEachDatabase((newPlace) => {
  async function setUp(options?: TestOptions) {
    const server = await startTestServer(await newPlace(), options);
    const admin = await server.addUser(undefined, { first_name: 'Ada' });
    const zoom = { checklistPlatform: 'ZOOM', accountId: 'Acme' } as const;
    const { integrationId } = (await admin.call(launchChecklist, zoom)).data;
    const save = (ruleCode: string, changes: Changes, as = admin) =>
      as.call(answerChecklistItem, { integrationId, ruleCode, ...changes });
    const read = async () =>
      (await admin.call(getChecklist, { platform: 'ZOOM', integrationId })).data;
    const opportunities = async () => Object.values(await admin.call(listOpportunities, {})).flat();
    const labelOf = async (rule: string) =>
      (await opportunities()).find(({ rule_code }) => rule_code === rule)?.label;
    return { server, admin, zoom, integrationId, save, read, opportunities, labelOf };
  }

  test('unanswered is unknown, "no" opens an opportunity, and "yes" closes it', async () => {
    const { admin, integrationId, save, read, opportunities, labelOf } = await setUp();
    const grade = async () => (await admin.call(getDashboard, {})).grade.label;
    expect(await opportunities()).toEqual(
      Array(12).fill(
        expect.objectContaining({
          rule_code: expect.stringMatching(/^checklist-zoom-/),
          label: 'Not checked',
          isSelfReported: true,
          account_name: 'Zoom / Acme',
        }),
      ),
    );
    expect(await grade()).toBe('Not graded');

    await save(MFA, { answer: 'no' });
    expect([await labelOf(MFA), await grade()]).toEqual(['Open', 'C']);
    expect(await inboxOf(admin, 'NEW_FIX_IMMEDIATELY_FINDING')).toEqual([]);
    expect((await admin.call(listFindings, { integrationId, ruleCode: MFA })).data).toMatchObject({
      nonCompliant: [{ evidence: 'Self-reported: Ada User answered no.' }],
    });
    expect(await admin.call(verifyFix, { integrationId, ruleCode: MFA })).toMatchObject({
      verdict: 'fail',
    });
    await save(MFA, { answer: null });
    expect(await labelOf(MFA)).toBe('Open');
    await save(MFA, { answer: 'yes' });
    expect([await labelOf(MFA), await grade()]).toEqual(['Closed', 'A+ at best']);
    await save(MFA, { answer: null });
    expect(await labelOf(MFA)).toBe('Not checked');
    await save(APPS, { answer: 'notApplicable' });
    expect(await labelOf(APPS)).toBeUndefined();
    expect((await read()).progress).toEqual({ yes: 0, no: 0, notApplicable: 1, unanswered: 11 });

    const other = { integrationId, ruleCode: 'checklist-okta-mfa' };
    for (const route of [verifyFix, answerChecklistItem]) {
      expect(await admin.refusal(route, other)).toMatchObject({ code: 'NOT_FOUND' });
    }
  });

  test('two people lose nothing, and typing is one audit entry a sitting', async () => {
    const { server, admin, save, read, labelOf } = await setUp();
    const bo = await server.addUser(
      { companyId: admin.companyId, role: 'ADMIN' },
      { first_name: 'Bo' },
    );
    await Promise.all([
      save(MFA, { answer: 'no' }),
      save(APPS, { answer: 'yes' }, bo),
      save(MFA, { evidence: 'https://wiki.example/mfa' }, bo),
    ]);
    for (const note of ['N', 'Ne', 'Next week']) await save(MFA, { note });
    expect((await read()).items.filter(({ answer }) => answer)).toMatchObject([
      { answeredBy: 'Ada User', note: 'Next week', evidence: 'https://wiki.example/mfa' },
      { answeredBy: 'Bo User', note: '' },
    ]);
    expect([await labelOf(MFA), await labelOf(APPS)]).toEqual(['Open', 'Closed']);
    const logged = async (search: string) => (await admin.call(listAuditLog, { search })).data;
    expect(await logged('checklist.answered')).toHaveLength(2);
    expect(await logged('checklist.noted')).toHaveLength(2);
    server.skip(HOUR);
    await save(MFA, { note: 'Today' });
    expect(await logged('checklist.noted')).toHaveLength(3);
  });

  test('a "yes" lapses after a year until it is given again, and a "no" stays open', async () => {
    const { server, save, read, labelOf } = await setUp();
    await save(MFA, { answer: 'yes' });
    await save(APPS, { answer: 'no' });
    server.skip(366 * DAY);
    await expect.poll(() => labelOf(MFA), { timeout: 10_000 }).toBe('Not checked');
    expect(await labelOf(APPS)).toBe('Open');
    expect((await read()).progress).toMatchObject({ yes: 0, no: 1 });
    await save(MFA, { answer: 'yes' });
    expect(await labelOf(MFA)).toBe('Closed');
  });

  test('a launch checks its fields, its name and the quota', async () => {
    const { admin, zoom } = await setUp({ env: withQuotas({ connections: 2 }) });
    const generic = {
      checklistPlatform: 'GENERIC',
      accountId: 'Acme',
      platformName: 'Payroll',
      platformUrl: 'Payroll.example/login',
    } as const;
    const invalid = 'Please enter a valid website URL.';
    for (const [field, value, message] of [
      ['accountId', ' ', 'Account Name is required!'],
      ['platformName', undefined, 'Platform name is required!'],
      ['platformUrl', '', 'Platform website is required!'],
      ['platformUrl', 'javascript:alert(1)', invalid],
      ['platformUrl', 'ftp://payroll.example', invalid],
      ['platformUrl', 'ada@payroll.example', invalid],
      ['platformUrl', 'payroll', invalid],
    ] as const) {
      const refusal = await admin.refusal(launchChecklist, { ...generic, [field]: value });
      expect(refusal).toMatchObject({ field, message });
    }
    expect(await admin.refusal(launchChecklist, { ...zoom, accountId: 'ACME' })).toMatchObject({
      code: 'CONFLICT',
      field: 'accountId',
    });
    await admin.call(launchChecklist, generic);
    expect((await admin.call(listChecklists, {})).launched).toMatchObject([
      { platformName: 'Payroll', platformUrl: 'https://payroll.example/login' },
      { platformName: 'Zoom', platformUrl: null },
    ]);
    expect(await admin.refusal(launchChecklist, { ...zoom, accountId: 'Third' })).toMatchObject({
      code: 'INTEGRATION_EXCEED',
    });
  });

  test('an attachment is checked, served under our own name, and deleted with the rest', async () => {
    const { admin, integrationId } = await setUp();
    const item = { integrationId, ruleCode: MFA };
    const upload = (name: string, content: string) => ({
      ...item,
      file: { name, content: btoa(content) },
    });
    await admin.call(setChecklistAttachment, upload('../Proof.PDF', '%PDF-1.7'));
    for (const [name, content, message] of [
      ['a.png', '<svg/>', 'This file is not a PNG, JPEG or PDF.'],
      ['a.html', '%PDF-1.7', 'This file is a PDF, so its name must end in .pdf.'],
      ['a.pdf', '%PDF-'.padEnd(2 * 2 ** 20 + 1), 'A file may be at most 2 MB.'],
    ] as const) {
      const refusal = await admin.refusal(setChecklistAttachment, upload(name, content));
      expect(refusal.message).toBe(message);
    }
    expect(await admin.call(getChecklistAttachment, item)).toEqual({
      fileName: `${MFA}.pdf`,
      contentType: 'application/pdf',
      content: new TextEncoder().encode('%PDF-1.7'),
    });
    await admin.call(disconnectIntegration, { companyId: admin.companyId, id: integrationId });
    for (const table of ['checklist_answers', 'checklist_files'] as const) {
      const left = await admin.tenant.read((db) => db.selectFrom(table).select('id').execute());
      expect(left).toEqual([]);
    }
  });
});
