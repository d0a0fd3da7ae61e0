import { z } from 'zod';
import { EXPOSURES, gapSchema } from '../../../shared/domain/verdict.ts';
import { BadResult, parseResult } from '../bad-result.ts';
import type { JsonObject } from '../json-records.ts';
import {
  firstLink,
  linesOf,
  looseList,
  looseText,
  priorityOf,
  timeOf,
  UNDECIDED,
  type Result,
  type RuleText,
} from '../result.ts';

const SUPPRESSED = '3';
const SEVERITIES = ['', 'informational', 'low', 'medium', 'high', 'critical', 'fatal'];
const CIS_NAMES: Record<string, string> = {
  aws: 'AWS',
  azure: 'Azure',
  gcp: 'GCP',
  m365: 'Microsoft 365',
  googleworkspace: 'Google Workspace',
  kubernetes: 'Kubernetes',
};

const named = z.object({ uid: looseText, name: looseText });

const finding = z.object({
  metadata: z.object({ event_code: looseText, product: named.nullish() }),
  finding_info: z.object({
    title: looseText,
    desc: looseText,
    analytic: named.nullish(),
    created_time: looseText,
  }),
  status: looseText,
  status_id: looseText,
  status_code: looseText,
  status_detail: looseText,
  message: looseText,
  severity: looseText,
  severity_id: looseText,
  time: looseText,
  time_dt: looseText,
  event_time: looseText,
  risk_details: looseText,
  remediation: z.object({ desc: looseText, references: looseList }).nullish(),
  compliance: z.object({ status: looseText, control: looseText }).nullish(),
  resources: z
    .array(named.extend({ type: looseText, region: looseText, namespace: looseText }))
    .nullish(),
  cloud: z.object({ provider: looseText, region: looseText, account: named.nullish() }).nullish(),
  unmapped: z
    .object({
      provider: looseText,
      provider_uid: looseText,
      related_url: looseText,
      categories: looseList,
      compliance: z.unknown().optional(),
      benchmarks: looseList,
      exposure: z.enum(EXPOSURES).optional().catch(undefined),
      gap: gapSchema.optional().catch(undefined),
    })
    .nullish(),
});

type Finding = z.infer<typeof finding>;

export function isOcsf(record: JsonObject): boolean {
  return 'finding_info' in record;
}

/** Prowler 4 and later, Parapet's own export, and any tool that writes OCSF findings like them. */
export function readOcsf(record: JsonObject): Result[] {
  const found = parseResult(finding, record);
  const { metadata, finding_info: info, cloud, unmapped } = found;
  const product = metadata.product?.name.toLowerCase();
  const isOurs = product === 'parapet';
  const check = metadata.event_code || info.analytic?.uid || found.compliance?.control;
  if (!check) throw new BadResult('The result that starts here has no "metadata.event_code".');
  const accountId = cloud?.account?.uid || unmapped?.provider_uid;
  const common = {
    platform: product === 'prowler' ? 'PROWLER' : 'OCSF',
    account: accountId ? { id: accountId, name: cloud?.account?.name ?? '' } : undefined,
    at: timeOf(found.time || found.time_dt || info.created_time || found.event_time),
    check,
    priority: priorityOf(SEVERITIES[Number(found.severity_id)] || found.severity),
    describe: () => describe(found),
    evidence: found.status_detail || found.message,
    outcome: outcomeOf(found, isOurs),
  } as const;
  const resources = found.resources?.filter(({ uid, name }) => uid || name) ?? [];
  if (resources.length === 0) {
    const name = common.account?.name || accountId || 'Account';
    const asset = { id: 'account', resource: name, name, kind: 'Account', region: null };
    return [{ ...common, asset }];
  }
  return resources.map((each) => {
    const resource = each.uid || each.name;
    const region = each.region || each.namespace || (isOurs ? '' : cloud?.region) || null;
    // Prowler gives an account's own ARN for each region that a regional setting is judged in.
    const isUnique = isOurs || region === null || resource.includes(`:${region}:`);
    const id = isUnique ? resource : `${resource}@${region}`;
    const kind = each.type || 'Resource';
    return { ...common, asset: { id, resource, name: each.name || resource, kind, region } };
  });
}

function outcomeOf(found: Finding, isOurs: boolean): Result['outcome'] {
  const { unmapped } = found;
  const status = (found.status_code || found.compliance?.status || '').toUpperCase();
  const isMuted = found.status_id === SUPPRESSED || /^(suppressed|muted)$/i.test(found.status);
  // Our own export marks an exempted failure so, and that is still a failure.
  if (status.startsWith('MUTED') || (isMuted && !(isOurs && status !== 'PASS'))) {
    return UNDECIDED.muted;
  }
  if (status === 'PASS') return { verdict: 'pass', exposure: 'none' };
  if (status === 'FAIL') {
    const isPublic = unmapped?.categories.includes('internet-exposed');
    return { verdict: 'fail', exposure: unmapped?.exposure ?? (isPublic ? 'public' : 'none') };
  }
  if (unmapped?.gap) return { verdict: 'unknown', gap: unmapped.gap };
  return status === 'MANUAL' ? UNDECIDED.manual : UNDECIDED.error;
}

function describe(found: Finding): RuleText {
  const { finding_info: info, remediation, unmapped } = found;
  return {
    title: info.title,
    description: unmarked(info.desc),
    why: unmarked(found.risk_details),
    steps: linesOf(unmarked(remediation?.desc ?? '')),
    link: firstLink([...(remediation?.references ?? []), unmapped?.related_url ?? '']),
    benchmarks: [...(unmapped?.benchmarks ?? []), ...benchmarksOf(found)],
  };
}

/** Prowler's newer texts are Markdown, and ours are shown as they are. */
function unmarked(text: string): string {
  return text.replaceAll('**', '');
}

/** Prowler's CIS and SOC 2 references, spelled as our frameworks know them. */
function benchmarksOf({ cloud, unmapped }: Finding): string[] {
  const provider = cloud?.provider || unmapped?.provider || '';
  const lists = z.record(z.string(), looseList).safeParse(unmapped?.compliance).data ?? {};
  return Object.entries(lists).flatMap(([framework, ids]) => {
    if (framework === 'SOC2') {
      return ids.map((id) => `SOC 2: ${id.toUpperCase().replace('_', '').replace('_', '.')}`);
    }
    const version = /^CIS-([\d.]+)$/.exec(framework)?.[1];
    const isKnown = version && ids.length > 0 && Object.hasOwn(CIS_NAMES, provider);
    return isKnown ? `CIS ${CIS_NAMES[provider]} ${version}: ${ids.join(', ')}` : [];
  });
}
