import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sendMonthlyReport } from '../../../src/server/reports/monthly.ts';
import { startDueReports } from '../../../src/server/reports/due.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { listFrameworks } from '../../../src/shared/contract/frameworks.ts';
import { setCompanyLogo } from '../../../src/shared/contract/images.ts';
import { importResults } from '../../../src/shared/contract/imports.ts';
import { createPolicy, publishPolicy } from '../../../src/shared/contract/policies.ts';
import { endManagement } from '../../../src/shared/contract/providers.ts';
import * as reports from '../../../src/shared/contract/reports.ts';
import { setRulePriority } from '../../../src/shared/contract/rule-settings.ts';
import * as trust from '../../../src/shared/contract/trust.ts';
import { DAY, HOUR } from '../../../src/shared/domain/time.ts';
import { limitsOf } from '../../../src/shared/domain/trust-wording.ts';
import { mailpit, startMailpit } from '../../support/mailpit.ts';
import { titleWith } from '../../support/peers.ts';
import { prowlerFinding } from '../../support/result-files.ts';
import { addProvider, becomeClient, inboxOf } from '../../support/server-providers.ts';
import { addSource, arn, PUBLIC_ACL, resultOf, VERSIONING } from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, type TestOptions } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

async function setUp(options: TestOptions = {}) {
  const server = await startTestServer({ dataDir: tempFolder() }, { jobs: NO_JOBS, ...options });
  const admin = await server.addUser();
  return { server, admin, source: await addSource(server, admin) };
}

test('the audit pack holds the report, every finding and each document', async () => {
  const { admin, source } = await setUp();
  await source.store({
    '=東京': { [PUBLIC_ACL]: 'fail', [VERSIONING]: 'unknown' },
    website: { [PUBLIC_ACL]: 'fail', [VERSIONING]: 'pass' },
  });
  await admin.call(acceptFindings, {
    ignoredAssets: [{ externalId: arn('website'), ruleCode: PUBLIC_ACL, reason: 'Meant to be.' }],
  });
  for (const name of ['../a.txt', '../A.txt']) {
    await admin.call(trust.uploadTrustDocument, { name, content: new Blob([name]) });
  }
  const policy = await admin.call(createPolicy, { title: 'Backups', body: 'We keep them.' });
  await admin.call(publishPolicy, { id: policy.id, revision: 1 });
  // Only its first bytes are a JPEG's.
  await admin.call(setCompanyLogo, { content: btoa('\xFF\xD8\xFF damaged') });
  const pack = async (names?: 'shown') =>
    unzipSync((await admin.call(reports.getAuditPack, { names })).content);

  const files = await pack('shown');
  expect(Object.keys(files).map((name) => name.toLowerCase())).toEqual([
    'readme.txt',
    'security-report.pdf',
    'evidence/findings.csv',
    'evidence/controls.csv',
    expect.stringMatching(/^policies\/01-backups.*pdf$/),
    'policies/acknowledgements.csv',
    'documents/_a.txt',
    'documents/_a (2).txt',
  ]);
  expect(strFromU8(files['security-report.pdf']!, true)).toMatch(/^%PDF-[^]*%%EOF\s*$/);
  const rows = parse<any>(Buffer.from(files['evidence/findings.csv']!), {
    bom: true,
    columns: true,
  });
  expect(rows.map((row) => [row.Asset, row.Result, row['Exemption reason']])).toEqual([
    ["'=東京", 'Fail', ''],
    ['website', 'Exempted', 'Meant to be.'],
    ["'=東京", 'Not checked', ''],
    ['website', 'Pass', ''],
  ]);
  expect(strFromU8((await pack())['evidence/findings.csv']!)).not.toMatch(
    /東京|website|123456789012/,
  );
});

test('a reader cannot ask for the names that the owner hides', async () => {
  const now = Date.now();
  const { server, admin, source } = await setUp({ now: () => now });
  await source.store({ secret: { [PUBLIC_ACL]: 'fail' } });
  const auditor = await server.addUser({ companyId: admin.companyId, role: 'TRUST_MANAGE' });
  const pdf = async (caller: typeof admin, names: 'shown' | 'hidden') =>
    strFromU8((await caller.call(reports.getReportPdf, { names })).content, true);
  const hidden = await pdf(admin, 'hidden');
  expect([
    (await pdf(auditor, 'shown')) === hidden,
    (await pdf(admin, 'shown')) === hidden,
  ]).toEqual([true, false]);
});

test("a report owns up to imported results, and hides another tool's wording with the names", async () => {
  const { server, admin } = await setUp();
  const auditor = await server.addUser({ companyId: admin.companyId, role: 'TRUST_MANAGE' });
  const finding = {
    ...prowlerFinding({ name: 'payroll' }),
    metadata: { event_code: 'S3.8', product: { name: 'Another tool' } },
    finding_info: { title: 'payroll is public', desc: 'Anyone can read payroll.' },
  };
  await admin.call(importResults, {
    fileName: 'a.json',
    content: new Blob([JSON.stringify([finding])]),
  });
  const ruleCode = 'ocsf:S3.8';
  await admin.call(setRulePriority, { ruleCode, priority: 3, reason: 'Later.' });
  await admin.call(trust.addTrustComment, { ruleCode, text: 'Known.' });
  const read = async () => (await auditor.call(trust.getTrustReport, {})).data;
  const pack = unzipSync((await admin.call(reports.getAuditPack, {})).content);
  for (const seen of [
    JSON.stringify(await read()),
    JSON.stringify(await inboxOf(auditor)),
    strFromU8(pack['evidence/findings.csv']!),
  ]) {
    expect(seen).toContain('Imported check S3.8');
    expect(seen).not.toContain('payroll');
  }
  expect(new Map(limitsOf(await read(), String)).get('Self-reported')).toContain(
    '1 rule, from result files',
  );
  await admin.call(trust.updateTrustReport, { showsAssetNames: true });
  expect((await read()).nonCompliant[0]!.rule_display_name).toBe('payroll is public');
});

test('one user cannot fill the queue of documents', async () => {
  const now = Date.now();
  const { server, admin } = await setUp({ now: () => now });
  const colleague = await server.addUser({ companyId: admin.companyId, role: 'ADMIN' });
  const codeOf = async (caller: typeof admin, id?: string) => {
    const outcome = await caller.attempt(reports.getReportPdf, { id });
    return outcome.ok ? 'ok' : outcome.error.code;
  };
  const atOnce = await Promise.all([admin, admin, admin, admin].map((caller) => codeOf(caller)));
  expect(atOnce.toSorted()).toEqual(['RATE_LIMITED', 'ok', 'ok', 'ok']);
  for (let made = 3; made < 30; made++) expect(await codeOf(admin, 'unshared')).toBe('NOT_FOUND');
  expect([await codeOf(admin), await codeOf(colleague)]).toEqual(['RATE_LIMITED', 'ok']);
});

test('a control passes only if every rule that bears on it was read, and passes', async () => {
  const { admin, source } = await setUp();
  const [BLOCK, TLS] = ['aws-s3-bucket-public-block', 'aws-s3-tls-only'];
  const store = (verdicts: Parameters<typeof resultOf>[0][string]) =>
    source.storeResult(resultOf({ a: verdicts }, { rules: [BLOCK, TLS] }));
  async function statuses() {
    const controls = (await admin.call(listFrameworks, {})).data.flatMap((each) =>
      ['soc2', 'cis-aws'].includes(each.key) ? each.controls : [],
    );
    return ['2.1.1', 'CC6.7', '2.1.4', '2.1.2'].map(
      (id) => controls.find((control) => control.id === id)!.status,
    );
  }
  expect(await statuses()).toEqual(['notChecked', 'notChecked', 'notChecked', 'notAssessed']);
  await store({ [TLS]: 'pass', [BLOCK]: 'fail' });
  expect(await statuses()).toEqual(['passing', 'passing', 'failing', 'notAssessed']);
  await admin.call(setRulePriority, { ruleCode: BLOCK, priority: null, reason: 'Not for us.' });
  await store({ [TLS]: 'unknown', [BLOCK]: 'pass' });
  expect(await statuses()).toEqual(['notChecked', 'notChecked', 'notChecked', 'notAssessed']);
});

test.skipIf(mailpit.missing)(
  titleWith(mailpit, 'the monthly report reaches each person once, until its sender is removed'),
  async () => {
    const mail = await startMailpit();
    onTestFinished(() => mail.stop());
    const { server, admin } = await setUp({ env: mail.env, isShared: true });
    const { services } = server;
    const provider = await addProvider(server);
    const inviteId = await becomeClient(admin, provider);
    const [board, ciso] = ['board@example.org', 'ciso@example.org'];
    await server.client(provider.token, admin.companyId).call(reports.setReportSchedule, {
      recipients: [board, ciso, board],
      showsAssetNames: false,
    });
    const schedule = () => admin.call(reports.getReportSchedule, {});
    const skipToNext = async () =>
      server.skip(Date.parse((await schedule()).nextAt!) - services.now());
    const onTwoServers = () =>
      Promise.all([1, 2].map(() => sendMonthlyReport(services, admin.companyId)));
    expect((await schedule()).nextAt).toMatch(/-01T06:00/);

    // A share's link that went by mail proves the address, so the next share needs none.
    await admin.call(trust.shareTrustReport, { email: provider.email });
    const token = (await mail.next(provider.email, /shared its/)).link!.split('share=')[1]!;
    await provider.call(trust.claimTrustReport, { token });
    await admin.call(trust.revokeTrustShare, { email: provider.email });
    expect((await admin.call(trust.shareTrustReport, { email: provider.email })).status).toBe(
      'active',
    );

    await skipToNext();
    const { send } = services.mailer;
    services.mailer.send = async (to, letter) =>
      to === ciso ? { isSent: false, error: 'Mailbox full.' } : send(to, letter);
    await onTwoServers();
    expect((await schedule()).lastError).toBe(`${ciso} did not get it. Mailbox full.`);
    services.mailer.send = send;
    server.skip(HOUR);
    await startDueReports(services);
    await vi.waitFor(async () => expect((await schedule()).lastError).toBeNull(), 10_000);
    expect(Date.parse((await schedule()).nextAt!) - services.now()).toBeGreaterThan(27 * DAY);
    for (const to of [board, ciso]) {
      expect((await mail.next(to)).attachments).toMatchObject([{ ContentType: 'application/pdf' }]);
    }

    await admin.call(endManagement, { inviteId });
    await skipToNext();
    await onTwoServers();
    expect(await schedule()).toMatchObject({
      nextAt: null,
      lastError: expect.stringMatching(/no longer an admin/),
    });
    expect([await mail.unreadSubjects(board), await mail.unreadSubjects(ciso)]).toEqual([[], []]);
  },
);
