import type { RuleInfo } from '../../scanner/engine/platform.ts';
import {
  exportSweeperCsv,
  getSweeperGraph,
  listSweeperOpportunities,
} from '../../shared/contract/sweeper.ts';
import { csv } from '../../shared/csv.ts';
import { SWEEPER_LABELS } from '../../shared/domain/priority.ts';
import { DAY, dayOf } from '../../shared/domain/time.ts';
import { AppError } from '../app-error.ts';
import { readRulebook } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { isoTime } from '../iso-time.ts';
import { openByPriority, readHistory } from '../opportunities/history.ts';
import { errorColumn } from '../sources/settings.ts';
import { gapColumn } from '../store/columns.ts';
import { readTargets, requireTarget } from './targets.ts';

const CRITICALITIES = { 1: 'high', 2: 'medium', 3: 'low' } as const;

interface SiteFinding extends Pick<Row<'findings'>, 'id' | 'state' | 'evidence' | 'gap'> {
  target: Row<'sources'>;
  rule: RuleInfo;
  external_id: string;
  name: string;
  /** Of its exemption. */
  reason: string | null;
}

/** By target, and most urgent first. A site has few findings, so they are not paged. */
async function readFindings(
  db: CompanyDb,
  targets: readonly Row<'sources'>[],
): Promise<SiteFinding[]> {
  const findings: SiteFinding[] = [];
  const rules = await readRulebook(db);
  for (const target of targets) {
    const rows = await db
      .selectFrom('findings')
      .innerJoin('assets', 'assets.id', 'findings.asset_id')
      .leftJoin('exemptions', 'exemptions.id', 'findings.id')
      .select([
        'findings.id',
        'findings.rule_code',
        'state',
        'evidence',
        'gap',
        'external_id',
        'assets.name',
        'reason',
      ])
      .where('findings.source_id', '=', target.id)
      .where('state', '!=', 'gone')
      .orderBy('findings.rule_code')
      .orderBy('assets.name_search')
      .execute();
    const own = rows.flatMap((row) => {
      const rule = rules.active(row.rule_code);
      return rule ? [{ ...row, rule, target }] : [];
    });
    findings.push(...own.toSorted((a, b) => a.rule.priority - b.rule.priority));
  }
  return findings;
}

const list = handle(listSweeperOpportunities, async ({ integrationId }, { tenant }) => {
  const findings = await tenant.read(async (db) =>
    readFindings(db, await readTargets(db, integrationId)),
  );
  const opportunities = findings
    .filter(({ state, reason }) => state === 'fail' && reason === null)
    .map(({ id, rule, target, evidence, external_id, name }) => ({
      id,
      ruleCode: rule.code,
      vulnerability: {
        name: rule.title,
        criticality: CRITICALITIES[rule.priority],
        Description: rule.description,
        Impact: rule.why,
      },
      configRule: { description: rule.description, important: rule.why },
      detailedValue: { Description: evidence, Impact: rule.why },
      integration: { id: target.id },
      asset: { externalId: external_id, name },
    }));
  return { data: { opportunities } };
});

const graph = handle(getSweeperGraph, ({ integrationId }, { tenant, services }) =>
  tenant.read(async (db) => {
    const ids = (await readTargets(db, integrationId)).map(({ id }) => id);
    const days = await readHistory(db, ids, dayOf(services.now() - 6 * DAY), services.now());
    return {
      data: days.map(({ date, tallies }) => ({ date, detailed_value: openByPriority(tallies) })),
    };
  }),
);

const CSV_HEADER = [
  'Domain',
  'Asset',
  'Rule',
  'Vulnerability',
  'Criticality',
  'Status',
  'Evidence',
  'Exemption reason',
  'Description',
  'Impact',
  'Last scan',
];

function csvRow({ target, rule, state, evidence, gap, name, reason }: SiteFinding): string[] {
  const failure = reason === null ? 'Open' : 'Exempted';
  // A pass from before the site went down is not one now.
  const unread =
    gap === null
      ? target.last_error && errorColumn.read(target.last_error).message
      : gapColumn.read(gap).message;
  return [
    target.account_id,
    name,
    rule.code,
    rule.title,
    SWEEPER_LABELS[rule.priority],
    state === 'fail' ? failure : unread ? 'Not checked' : 'Closed',
    (state !== 'fail' && unread) || evidence,
    reason ?? '',
    rule.description,
    rule.why,
    isoTime(target.last_scan_at) ?? '',
  ];
}

function neverScannedRow({ account_id, last_error }: Row<'sources'>): string[] {
  const cause =
    last_error === null ? 'It has not been scanned yet.' : errorColumn.read(last_error).message;
  const cells: Record<string, string> = {
    Domain: account_id,
    Status: 'Not checked',
    Evidence: cause,
  };
  return CSV_HEADER.map((column) => cells[column] ?? '');
}

const toCsv = handle(exportSweeperCsv, ({ domain }, { tenant, services }) =>
  tenant.read(async (db) => {
    const name = domain ? requireTarget(domain, 'domain').name : undefined;
    const targets = (await readTargets(db, undefined)).filter(
      ({ account_id }) =>
        name === undefined || [account_id, account_id.replace(/:\d+$/, '')].includes(name),
    );
    if (name !== undefined && targets.length === 0)
      throw new AppError('NOT_FOUND', `${name} is not a target.`);
    const rows = [
      ...(await readFindings(db, targets)).map(csvRow),
      ...targets.filter(({ last_scan_at }) => last_scan_at === null).map(neverScannedRow),
    ];
    return {
      fileName: `sweeper-${name ?? 'all'}-${dayOf(services.now())}.csv`,
      contentType: 'text/csv; charset=utf-8',
      // The mark makes Excel read it as UTF-8.
      content: new TextEncoder().encode(`\uFEFF${csv(CSV_HEADER, rows)}`),
    };
  }),
);

export const siteFindingHandlers = [list, graph, toCsv];
