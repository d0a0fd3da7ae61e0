import { parse as parseCsv } from 'csv-parse/sync';
import { parse as parseHtml } from 'parse5';
import { expect, test } from 'vitest';
import { ConnectionError } from '../../../src/scanner/engine/connection-error.ts';
import { storeFailure } from '../../../src/server/jobs/scan-job.ts';
import { getDashboard } from '../../../src/shared/contract/dashboard.ts';
import { exportFindings } from '../../../src/shared/contract/exports.ts';
import { acceptFindings } from '../../../src/shared/contract/findings.ts';
import { importResults } from '../../../src/shared/contract/imports.ts';
import type { RouteInput } from '../../../src/shared/contract/route.ts';
import { setRulePriority } from '../../../src/shared/contract/rule-settings.ts';
import { loadSample } from '../../../src/shared/contract/sample.ts';
import { EXPORT_BATCH } from '../../../src/shared/export/model.ts';
import { onEachDatabase } from '../../support/server-databases.ts';
import {
  addSource,
  arn,
  PUBLIC_ACL,
  VERSIONING,
  type Buckets,
} from '../../support/server-scans.ts';
import { NO_JOBS, startTestServer, type Caller } from '../../support/server.ts';
import { tempFolder } from '../../support/temp-folder.ts';

type Input = RouteInput<typeof exportFindings>;

const ODD_NAME = '=1+1,"<img src=x>{0}[a](b)é';
const ODD_REASON = '@Ana said </td><script>so</script>\nand more';

function exportsOf(caller: Pick<Caller, 'call'>, filter: Omit<Input, 'format'> = {}) {
  const text = async (format: Input['format']) =>
    new TextDecoder().decode((await caller.call(exportFindings, { format, ...filter })).content);
  return { text, json: async (format: Input['format']) => JSON.parse(await text(format)) };
}

function nodesOf(node: any): any[] {
  return [node, ...(node.childNodes ?? []).flatMap(nodesOf)];
}

const textOf = (node: any) =>
  nodesOf(node)
    .map(({ value }) => value ?? '')
    .join('');

onEachDatabase((newPlace) => {
  test('every format tells unknowns, exemptions and the grade, and keeps text as text', async () => {
    const server = await startTestServer(await newPlace(), { jobs: NO_JOBS });
    const admin = await server.addUser();
    const source = await addSource(server, admin);
    const fine: Buckets = Object.fromEntries(
      Array.from({ length: EXPORT_BATCH }, (_, n) => [`fine-${n}`, { [PUBLIC_ACL]: 'pass' }]),
    );
    await admin.call(setRulePriority, { ruleCode: VERSIONING, priority: 2, reason: 'Ours.' });
    const kept: Buckets = { ...fine, [ODD_NAME]: { [PUBLIC_ACL]: 'fail' } };
    await source.store({
      ...kept,
      hidden: { [PUBLIC_ACL]: 'pass' },
      stuck: { [VERSIONING]: 'fail' },
      deleted: { [PUBLIC_ACL]: 'fail' },
    });
    await source.store({
      ...kept,
      hidden: { [PUBLIC_ACL]: 'unknown' },
      stuck: { [VERSIONING]: 'unknown' },
    });
    const ignoredAssets = [{ externalId: arn(ODD_NAME), ruleCode: PUBLIC_ACL, reason: ODD_REASON }];
    await admin.call(acceptFindings, { ignoredAssets });
    const never = await addSource(server, admin, '222222222222');
    const { text, json } = exportsOf(admin, { area: 'cloud', integrationIds: [source.id] });
    const why = 'AWS denied s3:GetBucketAcl. Allow s3:GetBucketAcl.';

    const rows = parseCsv<any>(await text('csv'), { columns: true });
    expect(new Set(rows.map(({ id }) => id)).size).toBe(EXPORT_BATCH + 3);
    expect(rows.filter(({ verdict }) => verdict !== 'pass')).toMatchObject([
      {
        name: 'stuck',
        verdict: 'fail',
        priority: '2',
        not_checked_because: why,
        grade: 'B at best',
      },
      { name: `'${ODD_NAME}`, verdict: 'fail', exemption_reason: `'${ODD_REASON}` },
      { name: 'hidden', verdict: 'unknown', not_checked_because: why, since: '' },
    ]);

    const whole = await json('json');
    expect(whole).toMatchObject({
      scope: 'Cloud security, 1 of 2 accounts',
      grade: 'B at best',
      counts: { failing: 1, exempted: 1, unknown: 2, passing: EXPORT_BATCH },
    });
    expect(whole.findings.map(({ id }: any) => id)).toEqual(rows.map(({ id }) => id));
    expect(whole.findings[1]).toMatchObject({
      name: ODD_NAME,
      exemption: { reason: ODD_REASON, by: 'Test User', expiresAt: null },
    });

    expect((await json('ocsf')).slice(0, 4)).toMatchObject([
      { status_code: 'FAIL', status_id: 1, severity_id: 3, unmapped: { grade: 'B at best' } },
      { status_code: 'FAIL', status_id: 3, severity_id: 4, comment: ODD_REASON },
      { status_code: 'UNKNOWN', status_id: 0, message: why },
      { status_code: 'PASS', status_id: 4 },
    ]);

    const [run] = (await json('sarif')).runs;
    expect(run.properties.grade).toBe('B at best');
    expect(run.results).toMatchObject([
      { kind: 'fail', level: 'warning', suppressions: [] },
      {
        message: { text: '=1+1,"<img src=x>{{0}}\\[a\\](b)é: It is a fail.' },
        suppressions: [{ justification: ODD_REASON }],
      },
      { kind: 'open', level: 'none', message: { text: `hidden: Not checked: ${why}` } },
    ]);
    for (const { ruleId, ruleIndex } of run.results)
      expect(run.tool.driver.rules[ruleIndex].id).toBe(ruleId);

    const page = nodesOf(parseHtml(await text('html')));
    const texts = (tag: string) => page.filter(({ tagName }) => tagName === tag).map(textOf);
    expect([...texts('script'), ...texts('img'), ...texts('link')]).toEqual([]);
    expect(texts('dd')).toEqual(['B at best', '67 / 100', '1', '2', '1', '500']);
    expect(texts('tr')).toEqual(
      expect.arrayContaining([
        expect.stringContaining(`${ODD_NAME}${arn(ODD_NAME)} · us-east-1Exempted`),
        expect.stringContaining(`Exempted by Test User: ${ODD_REASON}`),
        expect.stringContaining(`Not checked${why}`),
      ]),
    );

    const others = await exportsOf(admin, { exceptIntegrationIds: [source.id] }).json('json');
    expect(others).toMatchObject({
      grade: 'Not graded',
      findings: [{ rule: 'account-not-read', account: '222222222222', verdict: 'unknown' }],
    });
    const none = exportsOf(admin, { platforms: ['GCP'], integrationIds: [never.id] });
    expect([await none.json('ocsf'), (await none.json('sarif')).runs[0].results]).toEqual([[], []]);

    // Once the account cannot be read, its old passes are passes no longer.
    const broken = new ConnectionError('unreachable', 'No network.', 'Go online.');
    await admin.tenant.write((db, tx) => storeFailure(db, tx, source.id, broken));
    await admin.call(setRulePriority, {
      ruleCode: VERSIONING,
      priority: null,
      reason: 'Not here.',
    });
    const unread = await json('json');
    expect(unread.switchedOff).toMatchObject([{ rule: VERSIONING, reason: 'Not here.' }]);
    expect(unread).toMatchObject({ grade: 'A+ at best', counts: { passing: 0 } });
    expect(new Set(unread.findings.map(({ verdict }: any) => verdict))).toEqual(
      new Set(['fail', 'unknown']),
    );
    const [unreadRun] = (await json('sarif')).runs;
    expect(unreadRun.results).toHaveLength(EXPORT_BATCH + 2);
    expect(unreadRun.invocations[0].executionSuccessful).toBe(false);
  });
});

test("the import reads the sample company's OCSF back whole", async () => {
  const server = await startTestServer({ dataDir: tempFolder() }, { jobs: NO_JOBS });
  const admin = await server.addUser();
  const sample = server.client(admin.token, (await admin.call(loadSample, {})).id);
  const before = await exportsOf(sample).json('json');
  expect(before).toMatchObject({
    isSample: true,
    grade: (await sample.call(getDashboard, {})).grade.label,
  });

  const { content } = await sample.call(exportFindings, { format: 'ocsf' });
  await admin.call(importResults, { content: new Blob([content]), fileName: 'sample.ocsf.json' });
  const after = await exportsOf(admin).json('json');

  const findingsOf = ({ findings }: any) =>
    findings
      .map(({ rule, account, name, region, priority, verdict, evidence, exposure, gap }: any) =>
        JSON.stringify([
          [rule.replace('ocsf:', ''), account, name, region, priority, verdict],
          verdict === 'unknown' ? gap : [evidence, exposure],
        ]),
      )
      .toSorted();
  expect(new Set(before.findings.map(({ verdict }: any) => verdict)).size).toBe(3);
  expect(findingsOf(after)).toEqual(findingsOf(before));
  const rulesOf = ({ rules }: any) =>
    Object.fromEntries(rules.map(({ code, ...rule }: any) => [code.replace('ocsf:', ''), rule]));
  expect(rulesOf(after)).toEqual(rulesOf(before));
});
