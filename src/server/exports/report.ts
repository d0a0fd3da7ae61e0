import type { z } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import type { exportFindings } from '../../shared/contract/exports.ts';
import { AREAS, isInArea, type Area } from '../../shared/domain/area.ts';
import { gradeOf, scoreOf } from '../../shared/domain/grade.ts';
import type { Gap } from '../../shared/domain/verdict.ts';
import type { ExportAccount, ExportGroup, ExportReport } from '../../shared/export/model.ts';
import { AppError } from '../app-error.ts';
import { readRulebook } from '../catalogue.ts';
import { isRead, unreadPriorities } from '../dashboard/posture.ts';
import type { Flag } from '../db/column-types.ts';
import type { Row } from '../db/schema.ts';
import type { Tenant } from '../db/tenant.ts';
import { findingId } from '../ids.ts';
import { readOpportunities } from '../opportunities/ranked.ts';
import { readSources, sourceName } from '../sources/queries.ts';
import { errorColumn } from '../sources/settings.ts';
import { findingsInBatches } from './findings.ts';

type Filter = Omit<z.output<typeof exportFindings.input>, 'format'>;
type Source = Row<'sources'>;

const AREA_WORDS: Record<Area, string> = {
  cloud: 'Cloud security',
  saas: 'SaaS security',
  email: 'Email security',
  identity: 'Identity and access',
  endpoint: 'Endpoint health',
  web: 'Websites',
};

export async function readExport(
  tenant: Tenant,
  company: { name: string; is_sample: Flag },
  filter: Filter,
  now: number,
): Promise<ExportReport> {
  const { area } = filter;
  const all = await tenant.read(async (db) => ({
    sources: await readSources(db),
    tallies: (await readOpportunities(db, now)).tallies,
    rules: (await readRulebook(db)).all(),
  }));
  const offered = all.sources.filter(
    ({ platform }) => !area || AREAS[area].platforms.includes(platform),
  );
  if (filter.integrationIds?.some((wanted) => !all.sources.some(({ id }) => id === wanted))) {
    throw new AppError('NOT_FOUND', 'This account is not connected.', { field: 'integrationIds' });
  }
  const sources = offered.filter((source) => isChosen(source, filter));
  const accounts = new Map(sources.map((source) => [source.id, accountOf(source)]));
  const isShown = (platform: Source['platform'], rule: string): boolean =>
    !area || isInArea(area, platform, rule);
  const chosen = all.tallies.flatMap((tally) => {
    const account = accounts.get(tally.source_id);
    return account && isShown(account.platform, tally.rule_code) ? { tally, account } : [];
  });
  const tallies = chosen.map(({ tally }) => ({ ...tally, rule: tally.rule_code }));
  const groups = chosen.map(({ tally, account }): ExportGroup => {
    const { failing, exempted, unknown, passing, total } = tally;
    return {
      account,
      rule: tally.info,
      counts: {
        failing,
        exempted,
        ...(account.gap ? { unknown: total, passing: 0 } : { unknown, passing }),
      },
      findings: findingsInBatches(tenant, tally, account.gap),
    };
  });
  const withFindings = new Set(
    chosen.filter(({ tally }) => tally.total > 0).map(({ account }) => account),
  );
  const platforms = new Set(sources.map(({ platform }) => platform));
  const share =
    sources.length === offered.length ? 'all' : `${sources.length} of ${offered.length}`;
  return {
    subject: company.name,
    scope: `${area ? AREA_WORDS[area] : 'Every area'}, ${share} accounts`,
    isSample: company.is_sample === 1,
    madeAt: now,
    version: manifest.version,
    grade: gradeOf(tallies, unreadPriorities(tallies, sources)),
    score: scoreOf(tallies),
    accounts: [...accounts.values()],
    switchedOff: all.rules
      .filter(
        ({ isOff, platform, code }) => isOff && platforms.has(platform) && isShown(platform, code),
      )
      .map(({ code, title, setting }) => ({ rule: code, title, reason: setting?.reason ?? '' })),
    groups: [
      ...groups,
      ...[...accounts].flatMap(([sourceId, account]) =>
        account.gap && !withFindings.has(account)
          ? unreadAccount(sourceId, account, account.gap)
          : [],
      ),
    ],
  };
}

function isChosen({ id, platform }: Source, filter: Filter): boolean {
  const { platforms, integrationIds, exceptIntegrationIds } = filter;
  return (
    (!platforms?.length || platforms.includes(platform)) &&
    (!integrationIds?.length || integrationIds.includes(id)) &&
    !exceptIntegrationIds?.includes(id)
  );
}

function accountOf(source: Source): ExportAccount {
  const { message, cure } =
    source.last_error === null
      ? { message: 'The account has not been scanned yet.', cure: 'Scan it.' }
      : errorColumn.read(source.last_error);
  return {
    platform: source.platform,
    id: source.account_id,
    name: sourceName(source),
    scannedAt: source.last_scan_at,
    gap: isRead(source) ? undefined : { cause: 'unreachable', permission: 'scan', message, cure },
  };
}

/** Without this one unknown, an account that was never read would look clean in a list of findings. */
function unreadAccount(sourceId: string, account: ExportAccount, gap: Gap): ExportGroup {
  const { id, name } = account;
  const code = 'account-not-read';
  const asset = { externalId: id, resource: id, name, kind: 'account', region: null };
  return {
    account,
    rule: {
      code,
      priority: 1,
      title: 'Scan this account',
      description: 'An account of which nothing could be read.',
      why: 'Any rule may be failing there.',
      steps: ['Open the account under Connectors, mend what it reports, and scan it.'],
      link: '',
      benchmarks: [],
    },
    counts: { failing: 0, exempted: 0, unknown: 1, passing: 0 },
    findings: () => [
      [
        {
          ...asset,
          id: findingId(sourceId, code, id),
          verdict: 'unknown',
          evidence: gap.message,
          gap,
        },
      ],
    ],
  };
}
