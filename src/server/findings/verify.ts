import type { RouteOutput } from '../../shared/contract/route.ts';
import { verifyFix } from '../../shared/contract/findings.ts';
import { AppError } from '../app-error.ts';
import { scannedAssetOf } from '../assets/asset-view.ts';
import { readRulebook } from '../catalogue.ts';
import type { Row } from '../db/schema.ts';
import type { CompanyDb } from '../db/tenant.ts';
import { handle } from '../http/handle.ts';
import { assetId, findingId, opportunityId } from '../ids.ts';
import { freshenPeople } from '../people/refresh.ts';
import { requireSource } from '../sources/queries.ts';
import { scanSource } from '../sources/scan-source.ts';
import { gapColumn } from '../store/columns.ts';
import { storeScan } from '../store/store-scan.ts';

type Outcome = Omit<RouteOutput<typeof verifyFix>, 'closed'>;

const verify = handle(verifyFix, async (input, { tenant, services, signal, audit, company }) => {
  const { rule, source, named } = await tenant.read(async (db) => ({
    rule: (await readRulebook(db)).require(input.ruleCode),
    source: await requireSource(db, input.integrationId),
    named: await requireAsset(db, input.integrationId, input.externalId),
  }));
  // A failed listing leaves its finding on the account, and only listing again can settle it.
  const asset = named?.kind === rule.asset ? scannedAssetOf(named) : undefined;
  const startedAt = services.now();
  const result = await scanSource({ source, companyId: company.id }, services, {
    now: startedAt,
    rules: [rule.code],
    asset,
    live: true,
    signal,
  });
  const changes = await storeScan(tenant, {
    sourceId: source.id,
    result,
    startedAt,
    endedAt: services.now(),
    recheck: { externalId: asset?.externalId },
  });
  if (!changes) throw new AppError('NOT_FOUND', 'The account was disconnected during the check.');
  await freshenPeople(services, company.id);
  const closed = changes.filter(
    ({ before, after }) =>
      after.rule_code === rule.code && before?.state === 'fail' && after.state !== 'fail',
  ).length;
  const outcome = await tenant.read((db) =>
    asset
      ? outcomeForAsset(db, findingId(source.id, rule.code, asset.externalId), asset.name)
      : outcomeForRule(db, opportunityId(source.id, rule.code), closed),
  );
  await tenant.write((_db, tx) =>
    audit(tx, 'finding.verified', `Verified ${rule.code}. ${outcome.message}`),
  );
  return { ...outcome, closed };
});

export const verifyHandlers = [verify];

async function requireAsset(
  db: CompanyDb,
  sourceId: string,
  externalId: string | undefined,
): Promise<Row<'assets'> | undefined> {
  if (externalId === undefined) return undefined;
  return db
    .selectFrom('assets')
    .selectAll()
    .where('id', '=', assetId(sourceId, externalId))
    .executeTakeFirstOrThrow(() => new AppError('NOT_FOUND', `There is no asset ${externalId}.`));
}

async function outcomeForAsset(db: CompanyDb, id: string, name: string): Promise<Outcome> {
  const finding = await db
    .selectFrom('findings')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (finding?.gap) {
    const { message, cure } = gapColumn.read(finding.gap);
    return { verdict: 'unknown', message: `${name} could not be checked. ${message} ${cure}` };
  }
  if (finding?.state === 'fail') {
    return { verdict: 'fail', message: `${name} still fails. ${finding.evidence}` };
  }
  if (finding?.state === 'pass') return { verdict: 'pass', message: `${name} is now compliant.` };
  return { verdict: 'gone', message: `${name} was deleted, or this rule no longer applies to it.` };
}

async function outcomeForRule(db: CompanyDb, id: string, closed: number): Promise<Outcome> {
  const counts = await db
    .selectFrom('opportunities')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!counts?.total)
    return { verdict: 'gone', message: 'This rule no longer applies to any asset.' };
  const { failing, unknown, exempted } = counts;
  const message = [
    closed > 0 && `${assets(closed)} fixed.`,
    failing > 0 && `${assets(failing)} still non-compliant.`,
    unknown > 0 && `${assets(unknown)} could not be checked.`,
    failing + unknown === 0 && `Every asset is compliant${exempted > 0 ? ' or exempted' : ''}.`,
  ];
  const verdict = failing > 0 ? 'fail' : unknown > 0 ? 'unknown' : 'pass';
  return { verdict, message: message.filter(Boolean).join(' ') };
}

function assets(count: number): string {
  return count === 1 ? '1 asset' : `${count} assets`;
}
