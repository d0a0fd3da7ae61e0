import { parseDomain } from '../../shared/domain/domain-name.ts';
import { AppError } from '../app-error.ts';
import type { Company } from '../companies/create.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb, CompanyTransaction } from '../db/tenant.ts';
import type { Core } from '../services.ts';
import { connectSource } from '../sources/connect-source.ts';
import { domainSettingsOf, settingsColumn, type DomainSettings } from '../sources/settings.ts';

export function connectDomain(
  db: CompanyDb,
  context: { company: Company; services: Core },
  domain: string,
  { dkimSelectors, suite }: Partial<DomainSettings>,
): Promise<string> {
  return connectSource(db, context, 'EMAIL_DNS', domain, (_id, source) => {
    const earlier = domainSettingsOf(source);
    return {
      name: source?.name ?? '',
      secret: null,
      settings: settingsColumn.write({
        type: 'domain',
        dkimSelectors: dkimSelectors ?? earlier?.dkimSelectors ?? [],
        suite: suite ?? earlier?.suite,
      }),
    };
  });
}

/** Only domains that the suite did not have before, so one that a user removed stays away. */
export async function connectSuiteDomains(
  db: CompanyDb,
  tx: CompanyTransaction,
  { platform }: Row<'sources'>,
  newDomains: readonly string[],
  services: Core,
): Promise<void> {
  if (newDomains.length === 0 || (platform !== 'MS365' && platform !== 'GWS')) return;
  const company = await tx.server
    .selectFrom('companies')
    .selectAll()
    .where('id', '=', tx.companyId)
    .executeTakeFirstOrThrow();
  for (const name of newDomains) {
    const parsed = parseDomain(name);
    if ('problem' in parsed) continue;
    try {
      await connectDomain(db, { company, services }, parsed.domain, { suite: platform });
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      services.log.warn({ company: company.id }, `${error.message} ${name} was left out.`);
    }
  }
}
