import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listAuditLog } from '../../../src/shared/contract/audit.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { acceptFindings, listFindings, verifyFix } from '../../../src/shared/contract/findings.ts';
import { getFixPlan } from '../../../src/shared/contract/fix-plan.ts';
import { listFrameworks } from '../../../src/shared/contract/frameworks.ts';
import { importResults } from '../../../src/shared/contract/imports.ts';
import {
  disconnectIntegration,
  getIntegrationStatus,
  startScan,
  updateIntegration,
} from '../../../src/shared/contract/integrations.ts';
import { listOpportunities } from '../../../src/shared/contract/opportunities.ts';
import { listPortfolioRules, scanClients } from '../../../src/shared/contract/portfolio.ts';
import { getRemediation } from '../../../src/shared/contract/remediation.ts';
import { getRuleSettings, setRulePriority } from '../../../src/shared/contract/rule-settings.ts';
import { getTrustReport } from '../../../src/shared/contract/trust.ts';
import { isolatedEnv } from '../../support/browser-server.ts';
import { startLaptop, startTeam } from '../../support/offline.ts';
import { REPOSITORY } from '../../support/peers.ts';
import { nucleiLine, onDay, prowlerFinding, scubaReport } from '../../support/result-files.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import { addProvider, becomeClient, inboxOf } from '../../support/server-providers.ts';
import { NO_JOBS, startTestServer, withQuotas, type Caller } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

const ruleCode = 'prowler:s3_bucket_public_access';

const fileOf = (value: unknown) => ({
  content: new Blob([JSON.stringify(value)]),
  fileName: 'run.json',
});

const run = (day: number, statuses: Record<string, string>) =>
  Object.entries(statuses).map(([name, status]) => prowlerFinding({ name, status, day }));

const send = async (admin: Pick<Caller, 'call'>, value: unknown, modifiedAt?: string) =>
  (await admin.call(importResults, { ...fileOf(value), modifiedAt })).accounts[0]!;

const everything = ({ tenant }: Caller) =>
  tenant.read(async (db) => {
    const rows = [];
    const tables = [
      'sources',
      'assets',
      'findings',
      'events',
      'imported_rules',
      'audit_log',
    ] as const;
    for (const table of tables) rows.push(await db.selectFrom(table).selectAll().execute());
    return rows;
  });

onEachDatabase((newPlace) => {
  test('a newer file closes only what it passes, and no other file undoes that', async () => {
    const server = await startTestServer(await newPlace(), { env: withQuotas({ connections: 2 }) });
    const admin = await server.addUser();
    const first = run(0, { a: 'FAIL', b: 'FAIL', c: 'FAIL', d: 'PASS', 'e\0': 'PASS' });
    const { integrationId, opened } = await send(admin, first);
    const tabs = async () => {
      const { data } = await admin.call(listFindings, { ruleCode, integrationId });
      return [data.nonCompliant, data.compliant].map((tab) => tab.map(({ name }) => name).join(''));
    };
    expect([opened, await tabs()]).toEqual([3, ['abc', 'de']]);

    expect(
      await send(admin, run(9, { a: 'PASS', b: 'MANUAL', d: 'PASS', e: 'MANUAL' })),
    ).toMatchObject({ opened: 0, closed: 1, isOlder: false });
    expect(await tabs()).toEqual(['bc', 'ad']);
    // It is newer than the last change to b and d, but older than the last word on them.
    expect(await send(admin, run(5, { a: 'FAIL', b: 'PASS', d: 'FAIL', e: 'PASS' }))).toMatchObject(
      {
        opened: 0,
        closed: 0,
        isOlder: true,
      },
    );
    expect(await tabs()).toEqual(['bc', 'ad']);
    const status = await admin.call(getIntegrationStatus, { companyId: admin.companyId });
    expect(status.PROWLER!.accounts).toMatchObject([{ lastScanAt: onDay(9), nextScanAt: null }]);

    const before = await everything(admin);
    expect(await send(admin, first)).toMatchObject({ isRepeat: true, opened: 0 });
    const closing = run(10, { b: 'PASS', c: 'PASS' });
    const others = ['2', '3'].map((account) => prowlerFinding({ account, check: 'new' }));
    expect((await admin.refusal(importResults, fileOf([...closing, {}]))).message).toMatch(
      /line 1/,
    );
    expect((await admin.refusal(importResults, fileOf([...closing, ...others]))).code).toBe(
      'INTEGRATION_EXCEED',
    );
    expect(await everything(admin)).toEqual(before);

    await send(admin, scubaReport(['Fail']));
    await admin.call(disconnectIntegration, { companyId: admin.companyId, id: integrationId });
    const left = await admin.tenant.read((db) =>
      db.selectFrom('imported_rules').select('code').execute(),
    );
    expect(left).toEqual([{ code: 'scubagear:MS.AAD.1.1v1' }]);
  });
});

test('imported findings are ranked, exempted and reported like ours, and never scanned', async () => {
  const server = await startTestServer({ dataDir: tempFolder() }, { jobs: NO_JOBS });
  const [admin, provider] = [await server.addUser(), await addProvider(server)];
  await becomeClient(admin, provider);
  await send(admin, scubaReport(['Fail', 'Pass']));
  const { integrationId } = await send(admin, run(0, { a: 'FAIL', b: 'PASS' }));
  const ranked = async () => (await admin.call(listOpportunities, {})).nonCompliant;
  const title = 'Title of s3_bucket_public_access';
  expect(await ranked()).toMatchObject([
    { rank: 1, platform: 'PROWLER', rule_display_name: title, exposure: 'public' },
    { rank: 2, platform: 'SCUBAGEAR', account_name: 'Café Müller', rule_priority_id: 2 },
  ]);
  expect(await inboxOf(admin, 'NEW_FIX_IMMEDIATELY_FINDING')).toHaveLength(1);
  expect((await admin.call(getDashboard, {})).grade.label).toBe('C');
  expect((await admin.call(getFixPlan, {})).byScore).toHaveLength(2);
  expect(JSON.stringify(await admin.call(getTrustReport, {}))).toContain(title);
  expect((await provider.call(listPortfolioRules, {})).data[0]!.rule_display_name).toBe(title);
  expect(JSON.stringify(await provider.call(getRuleSettings, {}))).not.toContain(title);
  const { data: frameworks } = await admin.call(listFrameworks, {});
  expect(
    frameworks.flatMap(({ controls }) => controls.filter(({ status }) => status === 'failing')),
  ).toMatchObject([{ id: 'CC6.1' }, { id: '2.1.4' }, { id: 'MS.AAD.1.1v1' }]);
  expect(await admin.call(getRemediation, { ruleCode, integrationId })).toMatchObject({
    remediation: {
      instruction: {
        steps: ['Block public access.', 'Review the policy.'],
        link: 'https://docs.example.com/s3',
      },
    },
    fixes: [{ name: 'a', snippets: [] }],
  });

  const source = { companyId: admin.companyId, id: integrationId };
  const refusals = [
    await admin.refusal(verifyFix, { integrationId, ruleCode }),
    await admin.refusal(startScan, source),
    await admin.refusal(updateIntegration, { ...source, scanEveryHours: 24 }),
  ];
  for (const { message } of refusals) expect(message).toContain('were imported');
  expect(await provider.call(scanClients, {})).toMatchObject({ accounts: 0 });

  await admin.call(acceptFindings, { filter: { integrationId, ruleCode, reason: 'A website' } });
  const own = { ruleCode: 'scubagear:MS.AAD.1.1v1', priority: 1, reason: 'Audit' } as const;
  await admin.call(setRulePriority, own);
  await send(admin, run(1, { a: 'FAIL' }));
  expect(await ranked()).toMatchObject([{ platform: 'SCUBAGEAR', rule_priority_id: 1 }]);
});

test('files with no time go by when they were saved, and a miss closes a Nuclei match', async () => {
  const admin = await (await startTestServer({ dataDir: tempFolder() })).addUser();
  const tests = (RequirementMet: boolean) => [
    { PolicyId: 'MS.AAD.1.1v1', Criticality: 'Shall', RequirementMet },
  ];
  await send(admin, scubaReport(['Pass']));
  expect(await send(admin, tests(false), onDay(1))).toMatchObject({ opened: 1 });
  expect(await send(admin, tests(true), onDay(3))).toMatchObject({ closed: 1 });
  expect(await send(admin, tests(false), onDay(1))).toMatchObject({ opened: 0, isOlder: true });
  expect(await send(admin, tests(false), onDay(4))).toMatchObject({ opened: 1 });
  expect(await send(admin, tests(false), onDay(5))).toMatchObject({ isRepeat: true });
  expect((await admin.call(listOpportunities, {})).nonCompliant).toMatchObject([
    { account_id: 'Unnamed account', rule_display_name: 'Setting "1" SHALL be on.' },
  ]);

  const miss = nucleiLine({ 'matcher-status': false, timestamp: onDay(2) });
  await send(admin, miss);
  expect(await send(admin, nucleiLine())).toMatchObject({ opened: 1 });
  expect(await send(admin, miss)).toMatchObject({ closed: 1 });
  expect(await send(admin, miss)).toMatchObject({ isRepeat: true });
});

test('imported findings and their fixes read the same offline', async () => {
  const quiet = vi.spyOn(console, 'error').mockReturnValue();
  onTestFinished(() => quiet.mockRestore());
  const team = await startTeam();
  const admin = await team.addUser();
  const laptop = await startLaptop(team, admin);
  await laptop.sync();
  const one = { ruleCode, integrationId: (await send(admin, run(0, { a: 'FAIL' }))).integrationId };
  // It has no link, steps or description.
  await send(admin, nucleiLine());
  await laptop.sync();
  await laptop.goOffline();
  for (const route of [listOpportunities, listFindings, getRemediation]) {
    const input = route === listOpportunities ? {} : one;
    expect((await laptop.attempt(route, input, admin.companyId)).value).toEqual(
      await admin.call(route, input),
    );
  }
});

test('`parapet import` works on a data folder and on a server', async () => {
  const dataDir = tempFolder();
  const server = await startTestServer({ dataDir });
  const admin = await server.addUser();
  const origin = await server.app.listen({ host: '127.0.0.1', port: 0 });
  const file = join(dataDir, 'ScubaResults.json');
  const parapet = async (...args: string[]) => {
    const env = { ...isolatedEnv(dataDir), PARAPET_API_TOKEN: admin.token };
    const command = [join(REPOSITORY, 'src/cli/index.ts'), 'import', file, ...args];
    return (await promisify(execFile)(process.execPath, command, { env })).stdout;
  };
  writeFileSync(file, `\uFEFF${JSON.stringify(scubaReport(['Fail', 'Pass', 'N/A']))}`, 'utf16le');
  expect(await parapet('--data-dir', dataDir)).toBe(
    'ScubaResults.json: 1 failing, 1 passing, 1 not checked.\nScubaGear · Café Müller: 1 opened, 0 closed.\n',
  );
  expect((await admin.call(listAuditLog, {})).data[0]).toMatchObject({ actorName: 'Command line' });
  expect(JSON.parse(await parapet('--server', origin, '--format', 'json'))).toMatchObject({
    accounts: [{ isRepeat: true }],
  });
  writeFileSync(file, `\n\nnot JSON${' '.repeat(5_000_000)}`);
  await expect(parapet('--server', origin)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('ScubaResults.json, line 3: This is not valid JSON.'),
  });
});
