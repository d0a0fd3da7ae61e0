import { integrationAccount, type IntegrationAccount } from '../../shared/contract/integrations.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { isoTime } from '../iso-time.ts';
import type { Services } from '../services.ts';
import { reportColumn } from '../store/columns.ts';
import { requireSource, sourceName } from './queries.ts';
import { errorColumn, settingsColumn } from './settings.ts';

export async function accountViews(
  db: CompanyDb,
  sources: readonly Row<'sources'>[],
  services: Services,
): Promise<IntegrationAccount[]> {
  const jobs = await db.selectFrom('jobs').selectAll().execute();
  const bySource = new Map(jobs.map((job) => [job.source_id, job]));
  return sources.map((source) => describe(source, bySource.get(source.id), services));
}

export async function accountView(
  db: CompanyDb,
  id: string,
  services: Services,
): Promise<IntegrationAccount> {
  const job = await db
    .selectFrom('jobs')
    .selectAll()
    .where('source_id', '=', id)
    .executeTakeFirst();
  return describe(await requireSource(db, id), job, services);
}

function describe(
  source: Row<'sources'>,
  job: Row<'jobs'> | undefined,
  services: Services,
): IntegrationAccount {
  const settings = settingsColumn.read(source.settings);
  const aws = settings.type === 'aws' ? settings : undefined;
  const oauth = settings.type === 'oauth' ? settings : undefined;
  const error = source.last_error === null ? null : errorColumn.read(source.last_error);
  const report = source.last_report === null ? undefined : reportColumn.read(source.last_report);
  const gaps = report?.gaps ?? [];
  const isRunning = job !== undefined && job.lease_until > services.now();
  const status = (): IntegrationAccount['status'] => {
    if (job) return isRunning ? 'scanning' : 'queued';
    if (error) return 'error';
    if (source.last_scan_at === null) return 'never_scanned';
    return gaps.length > 0 ? 'partial' : 'ok';
  };
  return {
    id: source.id,
    platform: source.platform,
    accountId: source.account_id,
    name: sourceName(source),
    connected: true,
    online: error === null,
    hasError: error !== null,
    status: status(),
    error,
    gaps,
    progress: isRunning ? services.jobs.progressOf(job.id) : [],
    lastScanAt: isoTime(source.last_scan_at),
    nextScanAt: isoTime(source.next_scan_at),
    scanEveryHours: integrationAccount.shape.scanEveryHours.parse(source.scan_every_hours),
    dataTimes: report?.dataTimes.map(({ label, at }) => ({ label, at: isoTime(at) })) ?? [],
    regions: aws?.regions ?? [],
    enhanced_permissions: Boolean(oauth?.optionalScopes.length),
    config_sync_enabled: aws?.readsConfigResults ?? false,
    emergencyAccounts: oauth?.emergencyAccounts ?? [],
    dkimSelectors: settings.type === 'domain' ? settings.dkimSelectors : [],
    ...(settings.type === 'checklist' && { data: { checklistPlatform: settings.template } }),
    nuclei_scan_enabled: aws?.scansPublicEndpoints ?? false,
    ...(settings.type === 'site' && {
      site: {
        url: settings.url,
        allowsPrivate: settings.allowsPrivate,
        ports: settings.ports,
        isFromAws: settings.foundIn !== undefined,
      },
    }),
    access: {
      type:
        settings.type === 'aws'
          ? settings.access.type
          : oauth?.isAppOnly
            ? 'app-only'
            : settings.type === 'halcyon'
              ? 'password'
              : settings.type,
      profile: aws?.access.type === 'profile' ? aws.access.profile : null,
      roleArn: aws?.role?.arn ?? null,
      externalId: aws?.role?.externalId ?? null,
    },
  };
}
