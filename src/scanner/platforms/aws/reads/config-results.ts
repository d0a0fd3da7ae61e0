import type { ComplianceByConfigRule, EvaluationResult } from '@aws-sdk/client-config-service';
import { sortBy } from '../../../engine/order.ts';
import type { Listed } from '../../../engine/read.ts';
import type { ScanResult } from '../../../engine/result.ts';
import { type AwsReads, by, listing, regionOf } from '../define.ts';
import type { AwsFacts } from '../facts.ts';
import { nullOn, required } from '../failures.ts';
import type { AwsSession } from '../session.ts';

type Result = AwsFacts['configResult'];

const JUDGED = ['COMPLIANT', 'NON_COMPLIANT'] as const;
const RULE_DELETED = 'NoSuchConfigRuleException';
const MOST_PER_PAGE = 100;

function itemOf(region: string, fact: Result): Listed<Result> {
  const { rule, resource } = fact;
  const parts = [region, rule, ...(resource ? [resource.type, resource.id] : [])];
  return {
    externalId: ['config', ...parts.map(encodeURIComponent)].join('/'),
    resource: resource?.id ?? rule,
    name: resource ? `${resource.id} (${rule})` : rule,
    region,
    createdAt: null,
    fact,
  };
}

function resultOf(evaluation: EvaluationResult): Result {
  const about = required(
    required(evaluation, 'EvaluationResultIdentifier'),
    'EvaluationResultQualifier',
  );
  return {
    rule: required(about, 'ConfigRuleName'),
    resource: { type: required(about, 'ResourceType'), id: required(about, 'ResourceId') },
    compliance: required(evaluation, 'ComplianceType'),
    annotation: evaluation.Annotation ?? null,
  };
}

/** Oldest first: of two evaluations of one resource by one rule, the engine keeps the later. */
function resultsOf(evaluations: EvaluationResult[]): Result[] {
  return sortBy(evaluations, (each) => each.ResultRecordedTime?.toISOString() ?? '').map(resultOf);
}

export function configRules(
  aws: AwsSession,
  region: string,
  names?: string[],
): Promise<ComplianceByConfigRule[]> {
  const input = { ConfigRuleNames: names };
  return aws.list(
    'config:DescribeComplianceByConfigRule',
    region,
    input,
    'ComplianceByConfigRules',
  );
}

/** What stands for a rule that has no results to show, if this is one. */
function withoutResults(summary: ComplianceByConfigRule): Result[] {
  const compliance = required(required(summary, 'Compliance'), 'ComplianceType');
  return JUDGED.some((each) => each === compliance)
    ? []
    : [{ rule: required(summary, 'ConfigRuleName'), resource: null, compliance, annotation: null }];
}

async function resultsOfRule(
  aws: AwsSession,
  region: string,
  summary: ComplianceByConfigRule,
): Promise<Result[]> {
  const standIn = withoutResults(summary);
  if (standIn.length > 0) return standIn;
  const input = {
    ConfigRuleName: summary.ConfigRuleName,
    ComplianceTypes: [...JUDGED],
    Limit: MOST_PER_PAGE,
  };
  const evaluations = await aws
    .list('config:GetComplianceDetailsByConfigRule', region, input, 'EvaluationResults')
    .catch(nullOn(RULE_DELETED));
  return resultsOf(evaluations ?? []);
}

/** A Config rule that has no results says nothing of the resources that it judged before. */
export function withEarlierResultsHidden(result: ScanResult): ScanResult {
  const silent = new Map(
    result.assets
      .filter(({ facts }) => (facts as Partial<AwsFacts>).configResult?.resource === null)
      .map((asset) => [asset.externalId, asset]),
  );
  const hidden = result.findings.flatMap((finding) => {
    const asset = silent.get(finding.externalId);
    return asset && finding.verdict === 'unknown'
      ? { kind: asset.kind, region: asset.region, under: `${asset.externalId}/`, gap: finding.gap }
      : [];
  });
  return { ...result, hidden: [...result.hidden, ...hidden] };
}

export const configResultReads: AwsReads<'configResult'> = {
  configResult: listing({
    ...by('config:GetComplianceDetailsByConfigRule'),
    on: 'region',
    lists: 'config-result',
    goneOn: [RULE_DELETED],
    list: async (aws, parent) => {
      const region = regionOf(parent);
      const rules = await configRules(aws, region);
      const results = await Promise.all(rules.map((rule) => resultsOfRule(aws, region, rule)));
      return results.flat().map((result) => itemOf(region, result));
    },
    one: async (aws, asset) => {
      const region = regionOf(asset);
      const [, , rule = '', ResourceType, ResourceId] = asset.externalId
        .split('/')
        .map(decodeURIComponent);
      const results = ResourceType
        ? resultsOf(
            await aws.list(
              'config:GetComplianceDetailsByResource',
              region,
              { ResourceType, ResourceId, ComplianceTypes: [...JUDGED] },
              'EvaluationResults',
            ),
          )
        : (await configRules(aws, region, [rule])).flatMap(withoutResults);
      // Here the engine takes the first that it finds.
      return results.toReversed().map((result) => itemOf(region, result));
    },
  }),
};
