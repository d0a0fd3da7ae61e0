import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { ScanResult } from '../../scanner/engine/result.ts';
import { publicEndpointsOf } from '../../scanner/platforms/sweeper/aws-endpoints.ts';
import { HOUR } from '../../shared/domain/time.ts';
import { parseTarget } from '../../shared/domain/web-target.ts';
import { AppError } from '../app-error.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import type { Core } from '../services.ts';
import { connectSource } from '../sources/connect-source.ts';
import { readSources } from '../sources/queries.ts';
import { awsSettingsOf, settingsColumn, siteSettingsOf } from '../sources/settings.ts';

const LISTING_HOLDS_FOR = 25 * HOUR;

/** Removes the targets that an AWS account gave, but for those named. */
export async function dropAwsTargets(
  db: CompanyDb,
  awsId: string,
  kept: readonly string[] = [],
): Promise<void> {
  for (const target of await readSources(db, ['SWEEPER'])) {
    if (siteSettingsOf(target)?.foundIn !== awsId || kept.includes(target.account_id)) continue;
    await db.deleteFrom('sources').where('id', '=', target.id).execute();
  }
}

/**
 * Makes targets of an account's public endpoints. AWS hands a released address to someone else, so
 * they have no schedule: each is scanned when the account's scan has just shown that it is still its.
 */
export async function followAwsEndpoints(
  db: CompanyDb,
  tx: CompanyTransaction,
  account: Row<'sources'>,
  result: ScanResult,
  services: Core,
): Promise<void> {
  if (!awsSettingsOf(account)?.scansPublicEndpoints) return dropAwsTargets(db, account.id);
  const endpoints = publicEndpointsOf(result);
  if (endpoints === null) return;
  const sites = endpoints.map(parseTarget).filter((site) => 'url' in site);
  await dropAwsTargets(
    db,
    account.id,
    sites.map(({ name }) => name),
  );
  const ownedOtherwise = (await readSources(db, ['SWEEPER']))
    .filter((target) => siteSettingsOf(target)?.foundIn !== account.id)
    .map(({ account_id }) => account_id);
  const company = await tx.server
    .selectFrom('companies')
    .selectAll()
    .where('id', '=', tx.companyId)
    .executeTakeFirstOrThrow();
  for (const { name, url } of sites.filter((site) => !ownedOtherwise.includes(site.name))) {
    try {
      await connectSource(db, { company, services }, 'SWEEPER', name, (_id, earlier) => ({
        name: earlier?.name ?? '',
        secret: null,
        scanEveryHours: 0,
        settings: settingsColumn.write({
          type: 'site',
          url,
          allowsPrivate: false,
          foundIn: account.id,
          listedAt: tx.now,
        }),
      }));
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      services.log.warn({ company: company.id }, `${error.message} ${name} was left out.`);
    }
  }
}

/** Stops a scan by hand, or a late one, from reaching an address that may have changed hands. */
export function requireRecentlyListed(target: Row<'sources'>, now: number): void {
  const listedAt = siteSettingsOf(target)?.listedAt;
  if (listedAt === undefined || now - listedAt < LISTING_HOLDS_FOR) return;
  throw new ConnectionError(
    'unreachable',
    `It is over a day since AWS listed ${target.account_id}, so it may be someone else's by now.`,
    'Scan its AWS account, which scans it too.',
  );
}
