import type { ScannedFinding, ScanResult } from '../../src/scanner/engine/result.ts';
import { connectionColumns } from '../../src/server/aws/saved-connection.ts';
import { requireRule } from '../../src/server/catalogue.ts';
import { newId } from '../../src/server/ids.ts';
import { insertSource, scheduleFrom } from '../../src/server/sources/queries.ts';
import type { Scan } from '../../src/server/store/scan.ts';
import { storeScan } from '../../src/server/store/store-scan.ts';
import { listFindings } from '../../src/shared/contract/findings.ts';
import { listOpportunities } from '../../src/shared/contract/opportunities.ts';
import type { Gap, Verdict } from '../../src/shared/domain/verdict.ts';
import type { Caller, TestServer } from './server.ts';

export const PUBLIC_ACL = 'aws-s3-public-acl';
export const VERSIONING = 'aws-s3-versioning';

export const DENIED: Gap = {
  cause: 'denied',
  permission: 's3:GetBucketAcl',
  message: 'AWS denied s3:GetBucketAcl.',
  cure: 'Allow s3:GetBucketAcl.',
};

export const arn = (bucket: string) => `arn:aws:s3:::${bucket}`;

/** Verdicts by bucket name and rule. */
export type Buckets = Record<string, Record<string, Verdict>>;

export function resultOf(buckets: Buckets, extra: Partial<ScanResult> = {}): ScanResult {
  const findings = Object.entries(buckets).flatMap(([name, verdicts]) =>
    Object.entries(verdicts).map(([rule, verdict]): ScannedFinding => {
      const finding = { rule, externalId: arn(name), evidence: `It is a ${verdict}.` };
      return verdict === 'unknown'
        ? { ...finding, verdict, gap: DENIED }
        : { ...finding, verdict, exposure: 'none' };
    }),
  );
  return {
    platform: 'AWS',
    account: '123456789012',
    rules: [PUBLIC_ACL, VERSIONING],
    assets: Object.keys(buckets).map((name) => ({
      externalId: arn(name),
      resource: arn(name),
      kind: requireRule(PUBLIC_ACL).asset,
      name,
      region: name.startsWith('eu-') ? 'eu-west-1' : 'us-east-1',
      createdAt: null,
      facts: {},
    })),
    findings,
    hidden: [],
    dataTimes: [],
    ...extra,
  };
}

/** An AWS source that is never scanned by itself: the test hands the store its results. */
export async function addSource(server: TestServer, admin: Caller, accountId = '123456789012') {
  const { vault, now } = server.services;
  const id = newId();
  const access = { type: 'keys', accessKeyId: 'testing', secretAccessKey: 'testing' } as const;
  const options = { scansPublicEndpoints: false, readsConfigResults: false };
  const columns = connectionColumns(id, { access, regions: [] }, options, vault);
  await admin.tenant.write((db) =>
    insertSource(
      db,
      { id, platform: 'AWS', account_id: accountId, name: '', ...columns, ...scheduleFrom(0, 0) },
      now(),
    ),
  );
  const storeResult = (result: ScanResult, scan: Partial<Scan> = {}) =>
    storeScan(admin.tenant, { sourceId: id, result, startedAt: now(), endedAt: now(), ...scan });
  return {
    id,
    storeResult,
    store: (buckets: Buckets, scan?: Partial<Scan>) => storeResult(resultOf(buckets), scan),
    /** The names in each tab that has any. */
    async tabs(ruleCode = PUBLIC_ACL) {
      const { data } = await admin.call(listFindings, { ruleCode, integrationId: id });
      const filled = Object.entries(data).filter(([, rows]) => rows.length > 0);
      return Object.fromEntries(filled.map(([tab, rows]) => [tab, rows.map(({ name }) => name)]));
    },
    async opportunity(ruleCode = PUBLIC_ACL) {
      const all = Object.values(await admin.call(listOpportunities, {})).flat();
      return all.find((each) => each.rule_code === ruleCode && each.integration_id === id);
    },
  };
}

/** Every row of a company, to show that something changed nothing. */
export function dumpCompany({ tenant }: Caller) {
  const tables = [
    'sources',
    'assets',
    'findings',
    'exemptions',
    'events',
    'opportunities',
    'daily_counts',
    'jobs',
    'remediation_votes',
    'feedback',
    'invites',
    'trust_shares',
    'audit_log',
    'summaries',
    'device_owners',
    'alert_feeds',
    'checklist_answers',
    'checklist_files',
  ] as const;
  return tenant.read(async (db) => {
    const dump: Record<string, string[]> = {};
    for (const table of tables) {
      const rows = await db.selectFrom(table).selectAll().execute();
      dump[table] = rows.map((row) => JSON.stringify(row)).toSorted();
    }
    return dump;
  });
}
