import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import { DAY } from '../../shared/domain/time.ts';
import { adminIdsOf } from '../companies/access.ts';
import { createCompany, type Company } from '../companies/create.ts';
import { scopeTo, tenantWithin, type CompanyDb } from '../db/tenant.ts';
import type { Transaction } from '../db/transaction.ts';
import { exempt } from '../findings/exemptions.ts';
import { findingsOf, IN_TAB } from '../findings/tabs.ts';
import { newId } from '../ids.ts';
import { storeFailure } from '../jobs/scan-job.ts';
import { isDirectory } from '../people/accounts.ts';
import { refreshPeople } from '../people/refresh.ts';
import { refreshSummary } from '../portfolio/summary.ts';
import { linkClient, readClients } from '../providers/clients.ts';
import { insertSource, scheduleFrom } from '../sources/queries.ts';
import { settingsColumn } from '../sources/settings.ts';
import { storeScan } from '../store/store-scan.ts';
import { planSampleWork } from './analyst.ts';
import { addSampleChecklist } from './checklist.ts';
import { furnishEndpoints } from './endpoints.ts';
import { addSampleLearning } from './learning.ts';
import type { AccountStory, SampleStory } from './story.ts';
import { addSampleTrust } from './trust.ts';

/** The viewer joins this long before the story's end, and is notified of what happens after. */
const WATCHED_FOR = 3 * DAY;

const ACCEPTED_RISK = {
  rule: 'aws-s3-versioning',
  reason: 'Holds only files that are rebuilt from source, so older versions have no value.',
};

interface PlacedAccount extends AccountStory {
  companyId: string;
  sourceId: string;
}

/**
 * A provider with accounts of its own and with clients. `adopt` makes the viewer its admin. All in
 * the caller's transaction: a sample is there whole or not at all.
 */
export async function createSampleCompany<Adopted>(
  tx: Transaction,
  { loadedAt, accounts }: SampleStory,
  adopt: (company: Company) => Promise<Adopted>,
): Promise<Adopted> {
  const company = await createCompany(tx, {
    name: 'Sample Company',
    is_sample: 1,
    provider_application: 'approved',
  });
  const placed = [];
  for (const account of accounts) placed.push(await place(tx, account, company, loadedAt));
  const joinedAt = loadedAt - WATCHED_FOR;
  await storeScans(tx, placed, company.id, (at) => at <= joinedAt);
  const adopted = await adopt(company);
  await storeScans(tx, placed, company.id, (at) => at > joinedAt);
  for (const { companyId, sourceId } of placed.filter(({ sample }) => !sample.client)) {
    await acceptOneRisk(scopeTo(tx.server, companyId), sourceId, loadedAt);
  }
  const halcyon = placed.find(({ platform }) => platform === 'HALCYON');
  if (halcyon) await furnishEndpoints(scopeTo(tx.server, company.id), halcyon.sourceId, loadedAt);
  await tenantWithin(tx, company.id).write((db, own) => addSampleChecklist(db, own, loadedAt));
  await tenantWithin(tx, company.id).write(addSampleLearning);
  await planSampleWork(tx, company.id, loadedAt);
  await refreshSummary(scopeTo(tx.server, company.id), loadedAt);
  await assignSomeClients(tx, company.id);
  await addSampleTrust(tx, company.id, loadedAt);
  // They are of the past: they wait in the inbox rather than all sliding in.
  await tx.server
    .updateTable('notifications')
    .set({ status: 'PUSHED' })
    .where(
      'company_id',
      'in',
      placed.map(({ companyId }) => companyId),
    )
    .execute();
  return adopted;
}

async function place(
  tx: Transaction,
  account: AccountStory,
  provider: Company,
  loadedAt: number,
): Promise<PlacedAccount> {
  const { platform, sample } = account;
  const owner = sample.client
    ? await createCompany(tx, { name: sample.client.name, is_sample: 1 }, provider.id)
    : provider;
  if (sample.client) await linkClient(tx, provider.id, owner.id);
  const id = newId();
  const settings = settingsColumn.write({ type: 'sample', loadedAt });
  const source = { id, platform, account_id: sample.account, name: sample.name, settings };
  await insertSource(
    scopeTo(tx.server, owner.id),
    { ...source, secret: null, ...scheduleFrom(loadedAt, owner.default_scan_hours) },
    loadedAt,
  );
  return { ...account, companyId: owner.id, sourceId: id };
}

/** Day by day, because people are joined across the provider's own accounts as each stood then. */
async function storeScans(
  tx: Transaction,
  accounts: readonly PlacedAccount[],
  providerId: string,
  isDue: (at: number) => boolean,
): Promise<void> {
  const due = accounts
    .flatMap(({ scans, ...account }) => scans.map((scan) => ({ ...account, ...scan })))
    .filter(({ at }) => isDue(at))
    .toSorted((a, b) => a.at - b.at);
  for (const [at, scans] of Map.groupBy(due, (scan) => scan.at)) {
    const then = { ...tx, now: at };
    for (const { companyId, sourceId, result } of scans) {
      const tenant = tenantWithin(then, companyId);
      await (result instanceof ConnectionError
        ? tenant.write((db, past) => storeFailure(db, past, sourceId, result))
        : storeScan(tenant, { sourceId, result, startedAt: at, endedAt: at }));
    }
    if (scans.some(isDirectory)) {
      await tenantWithin(then, providerId).write(refreshPeople);
    }
  }
}

async function assignSomeClients({ server }: Transaction, providerId: string): Promise<void> {
  const clients = (await readClients(server, providerId))
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .filter((_, index) => index % 3 === 0);
  for (const user_id of await adminIdsOf(server, providerId)) {
    await server
      .insertInto('client_analysts')
      .values(clients.map(({ linkId }) => ({ link_id: linkId, user_id })))
      .execute();
  }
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
