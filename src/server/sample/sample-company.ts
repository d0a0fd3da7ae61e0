import type { SampleAccount } from '../../scanner/engine/platform.ts';
import type { ScanResult } from '../../scanner/engine/result.ts';
import { PLATFORMS } from '../../scanner/platforms/registry.ts';
import type { PlatformCode } from '../../shared/domain/platform.ts';
import { DAY } from '../../shared/domain/time.ts';
import { createCompany, type Company } from '../companies/create.ts';

import { scopeTo, type CompanyDb, type Tenant } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';
import { exempt } from '../findings/exemptions.ts';
import { findingsOf, IN_TAB } from '../findings/tabs.ts';
import { newId } from '../ids.ts';
import { insertSource, scheduleFrom } from '../sources/queries.ts';
import { settingsColumn } from '../sources/settings.ts';
import { storeScan } from '../store/store-scan.ts';

/** The sample's trend comes from really scanning its story on these days. */
const SCANNED_DAYS_AGO = [29, 26, 23, 20, 17, 14, 11, 8, 6, 4, 3, 2, 1, 0];

const ACCEPTED_RISK = {
  rule: 'aws-s3-versioning',
  reason: 'Holds only files that are rebuilt from source, so older versions have no value.',
};

export interface SampleStory {
  loadedAt: number;
  accounts: {
    platform: PlatformCode;
    sample: SampleAccount;
    scans: { at: number; result: ScanResult }[];
  }[];
}

/** Judges the bundled facts, apart from storing them, so that no write lock waits on it. */
export async function judgeSample(loadedAt: number): Promise<SampleStory> {
  const story: SampleStory = { loadedAt, accounts: [] };
  for (const platform of PLATFORMS) {
    for (const sample of await platform.samples()) {
      const scans = [];
      for (const at of SCANNED_DAYS_AGO.map((days) => loadedAt - days * DAY)) {
        scans.push({ at, result: await sample.scan(loadedAt, { now: at }) });
      }
      story.accounts.push({ platform: platform.code, sample, scans });
    }
  }
  return story;
}

export async function createSampleCompany(tx: Transaction, story: SampleStory): Promise<Company> {
  const { loadedAt } = story;
  const company = await createCompany(tx, { name: 'Sample Company', is_sample: 1 });
  const db = scopeTo(tx.server, company.id);
  // All in the caller's transaction: a sample is there whole or not at all.
  const tenant: Tenant = {
    read: (work) => work(db),
    write: (work) => work(db, { ...tx, companyId: company.id }),
  };
  for (const { platform, sample, scans } of story.accounts) {
    const id = newId();
    const settings = settingsColumn.write({ type: 'sample', loadedAt });
    const source = { id, platform, account_id: sample.account, name: sample.name, settings };
    await insertSource(
      db,
      { ...source, secret: null, ...scheduleFrom(loadedAt, company.default_scan_hours) },
      loadedAt,
    );
    for (const { at, result } of scans) {
      await storeScan(tenant, { sourceId: id, result, startedAt: at, endedAt: at });
    }
    await acceptOneRisk(db, id, loadedAt);
  }
  return company;
}

async function acceptOneRisk(db: CompanyDb, sourceId: string, now: number): Promise<void> {
  const failing = await findingsOf(db, sourceId, ACCEPTED_RISK.rule)
    .select('findings.id')
    .where(IN_TAB.nonCompliant)
    .orderBy('assets.name_search')
    .limit(1)
    .execute();
  await exempt(db, new Map(failing.map(({ id }) => [id, ACCEPTED_RISK.reason])), {
    user_id: null,
    first_name: 'Sample',
    last_name: 'data',
    created_at: now,
    expires_at: now + 90 * DAY,
  });
}
