import { ConnectionError } from '../../scanner/engine/connection-error.ts';
import type { ScanOptions } from '../../scanner/engine/platform.ts';
import type { ScanResult } from '../../scanner/engine/result.ts';
import { aws } from '../../scanner/platforms/aws/platform.ts';
import { azure } from '../../scanner/platforms/azure/platform.ts';
import { defender } from '../../scanner/platforms/defender/platform.ts';
import { emailDns } from '../../scanner/platforms/email-dns/platform.ts';
import { gcp } from '../../scanner/platforms/gcp/platform.ts';
import { gws } from '../../scanner/platforms/gws/platform.ts';
import { halcyon } from '../../scanner/platforms/halcyon/platform.ts';
import { ms365 } from '../../scanner/platforms/ms365/platform.ts';
import { people } from '../../scanner/platforms/people/platform.ts';
import { platformOf } from '../../scanner/platforms/registry.ts';
import { slack } from '../../scanner/platforms/slack/platform.ts';
import { sweeper } from '../../scanner/platforms/sweeper/platform.ts';
import { training } from '../../scanner/platforms/training/platform.ts';
import { permittedConnection } from '../aws/server-rights.ts';
import { scanChecklist } from '../checklists/judge.ts';
import type { Row } from '../db/schema.ts';
import { scopeTo } from '../db/tenant.ts';
import { savedSession } from '../halcyon/source.ts';
import { notScanned } from '../imports/not-scanned.ts';
import { tokenSupply } from '../oauth/access-token.ts';
import { departedEmails, peopleConnection, readCompanyPeople } from '../people/company-people.ts';
import type { Core } from '../services.ts';
import { requireRecentlyListed } from '../sweeper/aws-targets.ts';
import { trainingConnection } from '../training/judge.ts';
import { readTraining } from '../training/standing.ts';
import { settingsColumn, type OAuthSettings } from './settings.ts';

interface Subject {
  source: Row<'sources'>;
  companyId: string;
}

/** Reads and judges a source, with whichever scanner it needs. Stores nothing but renewed tokens. */
export async function scanSource(
  subject: Subject,
  core: Core,
  options: ScanOptions,
): Promise<ScanResult> {
  const { account_id } = subject.source;
  const result = await runScanner(subject, core, options);
  // Storing another account's results here would close every finding of this one.
  if (result.account !== account_id) {
    throw new ConnectionError(
      'credentials',
      `The credentials now lead to account ${result.account}, not ${account_id}.`,
      `Reconnect with credentials for ${account_id}.`,
    );
  }
  return result;
}

async function runScanner(subject: Subject, core: Core, options: ScanOptions): Promise<ScanResult> {
  const { source, companyId } = subject;
  const settings = settingsColumn.read(source.settings);
  switch (settings.type) {
    case 'aws':
      return aws.scan(await permittedConnection(subject, settings, core), options);
    case 'oauth':
      return scanSignedIn(subject, settings, core, options);
    case 'halcyon':
      return halcyon.scan(savedSession(source, core), options);
    case 'domain': {
      const { dkimSelectors, suite } = settings;
      const { dnsServer } = core.endpoints;
      return emailDns.scan({ domain: source.account_id, dkimSelectors, suite, dnsServer }, options);
    }
    case 'site':
      requireRecentlyListed(source, core.now());
      return sweeper.scan({ ...settings, dnsServer: core.endpoints.dnsServer }, options);
    case 'built-in': {
      if (source.platform === 'SECURITY_TRAINING') {
        const records = await core.database.read((db) => readTraining(db, companyId, core.now()));
        return training.scan(trainingConnection(records), options);
      }
      const company = await core.database.read((db) => readCompanyPeople(db, companyId));
      return people.scan(peopleConnection(company), options);
    }
    case 'checklist':
      return core.database.read((db) =>
        scanChecklist(scopeTo(db, companyId), { source, settings }, options),
      );
    case 'import':
      throw notScanned(source);
    case 'sample':
      return scanSample(source, settings.loadedAt, options);
  }
}

async function scanSignedIn(
  { source, companyId }: Subject,
  { platform, emergencyAccounts, isAppOnly, clientId, ownAppId }: OAuthSettings,
  core: Core,
  options: ScanOptions,
): Promise<ScanResult> {
  const connection = {
    token: tokenSupply(core, companyId, source),
    apiUrl: core.endpoints.api[platform],
  };
  // A refresh that fails says why better than the first read would.
  await connection.token();
  switch (platform) {
    case 'MS365':
      return ms365.scan({ ...connection, emergencyAccounts, isAppOnly }, options);
    case 'GWS':
      return gws.scan({ ...connection, clientId }, options);
    case 'AZURE':
      return azure.scan({ ...connection, account: source.account_id }, options);
    case 'GCP': {
      const project = { ...connection, account: source.account_id, clientId };
      return gcp.scan(project, options);
    }
    case 'MICROSOFT_DEFENDER':
      return defender.scan(connection, options);
    case 'SLACK': {
      const company = await core.database.read((db) => readCompanyPeople(db, companyId));
      const departed = departedEmails(company);
      const companyDomains = company.domains.length > 0 ? company.domains : undefined;
      const directory = departed && { departedEmails: departed };
      return slack.scan({ ...connection, companyDomains, directory, ownAppId }, options);
    }
  }
}

async function scanSample(
  source: Row<'sources'>,
  loadedAt: number,
  options: ScanOptions,
): Promise<ScanResult> {
  const samples = await platformOf(source.platform)?.samples();
  const sample = samples?.find(({ account }) => account === source.account_id);
  if (sample) return sample.scan(loadedAt, options);
  throw new ConnectionError(
    'unexpected',
    'This sample account is not part of this version of Parapet.',
    'Remove the sample company and load it again.',
  );
}
