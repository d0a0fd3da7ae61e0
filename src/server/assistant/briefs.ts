import type { Asset } from '../../shared/contract/assets.ts';
import type { Change } from '../../shared/contract/changes.ts';
import type { getDashboard } from '../../shared/contract/dashboard.ts';
import type { Finding, FindingTab } from '../../shared/contract/findings.ts';
import type { FixAction, FixPlan } from '../../shared/contract/fix-plan.ts';
import type { RansomwareAlert } from '../../shared/contract/halcyon.ts';
import type { IdentityUser, UserDetail } from '../../shared/contract/identity.ts';
import type { Opportunity } from '../../shared/contract/opportunities.ts';
import type { getRemediation } from '../../shared/contract/remediation.ts';
import type { RouteOutput } from '../../shared/contract/route.ts';
import {
  alertsLink,
  assetLink,
  opportunityLink,
  personLink,
} from '../../shared/domain/assistant-links.ts';
import { PLATFORM_NAMES, type PlatformCode } from '../../shared/domain/platform.ts';
import { PRIORITY_LABELS } from '../../shared/domain/priority.ts';
import { alertTypeName, triageOf } from '../../shared/domain/ransomware-alert.ts';

// What a model is told of each thing. Fields are picked, so that a new one never leaves by accident.

type Dashboard = RouteOutput<typeof getDashboard>;

/** Something that has a screen. */
export interface Linked {
  title: string;
  link: string;
  account?: string;
}

const ACTIONS_SHOWN = 10;

function accountOf(of: { platform: PlatformCode; account_name: string }): string {
  return `${PLATFORM_NAMES[of.platform]} ${of.account_name}`;
}

export function posture(dashboard: Dashboard): Pick<
  Dashboard,
  'grade' | 'score' | 'coverage' | 'checkedAt' | 'findings'
> & {
  openOpportunities: Dashboard['open'];
  accounts: { account: string; lastScanAt: string | null; error: string | null }[];
} {
  const { grade, score, coverage, checkedAt, findings, open, sources } = dashboard;
  const accounts = sources.map(({ platform, name, lastScanAt, error }) => ({
    account: accountOf({ platform, account_name: name }),
    lastScanAt,
    error: error?.message ?? null,
  }));
  return { grade, score, coverage, checkedAt, findings, openOpportunities: open, accounts };
}

interface BriefAction extends Linked, Pick<FixAction, 'changes' | 'effort'> {
  id: string;
  closesFindings: number;
  alsoCloses: Linked[];
  scoreAfter: number | null;
}

function action(of: FixAction): BriefAction {
  return {
    id: of.oppo_id,
    title: of.title,
    link: opportunityLink(of.oppo_id),
    account: accountOf(of),
    changes: of.changes,
    effort: of.effort,
    closesFindings: of.closes.reduce((sum, { findings }) => sum + findings, 0),
    alsoCloses: of.closes
      .slice(1)
      .map(({ title, oppo_id }) => ({ title, link: opportunityLink(oppo_id) })),
    scoreAfter: of.after.score,
  };
}

export function plan({ score, grade, byScore, toNextGrade }: FixPlan): {
  score: number | null;
  grade: string;
  raisesScoreMost: BriefAction[];
  nextGrade: { grade: string; actionsNeeded: number; firstActions: BriefAction[] };
} {
  return {
    score,
    grade: grade.label,
    raisesScoreMost: byScore.slice(0, ACTIONS_SHOWN).map(action),
    nextGrade: {
      grade: toNextGrade.after.grade.label,
      actionsNeeded: toNextGrade.total,
      firstActions: toNextGrade.actions.slice(0, ACTIONS_SHOWN).map(action),
    },
  };
}

export interface BriefOpportunity
  extends Linked, Pick<Opportunity, 'label' | 'rank' | 'rankReasons' | 'counts' | 'due_at'> {
  id: string;
  priority: string;
  assignedTo?: string[];
}

export function opportunity(of: Opportunity): BriefOpportunity {
  const { label, rank, rankReasons, counts, due_at } = of;
  return {
    id: of.oppo_id,
    title: of.rule_display_name,
    link: opportunityLink(of.oppo_id),
    account: accountOf(of),
    priority: PRIORITY_LABELS[of.rule_priority_id],
    assignedTo: of.assignees?.map(({ name }) => name),
    label,
    rank,
    rankReasons,
    counts,
    due_at,
  };
}

interface BriefFinding extends Linked, Pick<Finding, 'evidence' | 'gap'> {
  id: string;
}

function finding({ asset_id, name, evidence, gap }: Finding): BriefFinding {
  return { id: asset_id, title: name, link: assetLink(asset_id), evidence, gap };
}

export function fix(
  of: Opportunity,
  findings: Record<FindingTab, Finding[]>,
  { remediation, guide, fixes }: RouteOutput<typeof getRemediation>,
): BriefOpportunity & {
  why: string;
  failingAssets: BriefFinding[];
  uncheckedAssets: BriefFinding[];
  steps: string[];
  beforeYouStart: string;
  commandsForFirstAsset: { tool: string; code: string }[];
} {
  return {
    ...opportunity(of),
    why: of.important,
    failingAssets: findings.nonCompliant.map(finding),
    uncheckedAssets: findings.notChecked.map(finding),
    steps: remediation.instruction.steps,
    beforeYouStart: guide,
    commandsForFirstAsset: fixes[0]?.snippets ?? [],
  };
}

export function change(
  of: Change,
): Linked & Pick<Change, 'kind' | 'at'> & { asset: string; before?: string; after: string } {
  return {
    kind: of.kind,
    at: of.at,
    title: of.title,
    link: opportunityLink(of.oppo_id),
    account: accountOf(of),
    asset: of.asset_name,
    before: of.before?.evidence,
    after: of.after.state === 'gone' ? 'It is gone.' : (of.after.gap?.message ?? of.after.evidence),
  };
}

export interface BriefPerson
  extends
    Linked,
    Pick<IdentityUser, 'status' | 'riskScore' | 'isRiskIncomplete' | 'mfaEnabled' | 'lastSeen'> {
  id: string;
  isAdmin: boolean | null;
  openFindings: number;
}

export function person(of: IdentityUser): BriefPerson {
  const { status, riskScore, isRiskIncomplete, mfaEnabled, lastSeen } = of;
  return {
    id: of.userId,
    title: of.name,
    link: personLink(of.userId),
    isAdmin: of.consoleAccess,
    openFindings: of.opportunities,
    status,
    riskScore,
    isRiskIncomplete,
    mfaEnabled,
    lastSeen,
  };
}

export function personInFull(of: UserDetail): BriefPerson &
  Pick<UserDetail, 'email' | 'risk'> & {
    accounts: Pick<UserDetail['accounts'][number], 'platform' | 'label' | 'status' | 'mfa'>[];
    findings: (Linked & { evidence: string })[];
  } {
  return {
    ...person(of),
    email: of.email,
    risk: of.risk,
    accounts: of.accounts.map(({ platform, label, status, mfa }) => ({
      platform,
      label,
      status,
      mfa,
    })),
    findings: of.findings.map(({ rule_display_name: title, oppo_id, evidence }) => ({
      title,
      link: opportunityLink(oppo_id),
      evidence,
    })),
  };
}

export function asset(
  of: Asset,
): Linked & Pick<Asset, 'id' | 'region' | 'owner' | 'criticality'> & { type: string } {
  const { id, region, owner, criticality } = of;
  const named = { title: of.name, link: assetLink(id), account: accountOf(of) };
  return { id, ...named, type: of.resource_type_name, region, owner, criticality };
}

export interface BriefAlert extends Linked {
  id: string;
  devices: string | null;
  user: string | null;
  file: string | null;
  wasBlocked: boolean;
  triage: string;
  occurrences: number;
  lastSeen: string;
}

export function alert(of: RansomwareAlert, integrationId: string): BriefAlert {
  const { details } = of;
  return {
    id: of.id,
    title: alertTypeName(details.alertType),
    link: alertsLink(integrationId),
    devices: of.asset.name,
    user: details.username,
    file: details.summary.artifact.filePath,
    wasBlocked: details.action === 'Block',
    triage: triageOf(of),
    occurrences: details.totalOccurrences,
    lastSeen: details.lastOccurredAt,
  };
}
