import type { Selectable } from 'kysely';
import type { ChangeKind } from '../../shared/contract/changes.ts';
import type { PlatformCode } from '../../shared/domain/platform.ts';
import type { Role } from '../../shared/domain/role.ts';
import type { Exposure, Gap } from '../../shared/domain/verdict.ts';
import type { AssetTables } from './asset-schema.ts';
import type { ChecklistTables } from './checklist-schema.ts';
import type { CompanyOwned, Flag } from './column-types.ts';
import type { EndpointTables } from './endpoint-schema.ts';
import type { OAuthTables } from './oauth-schema.ts';
import type { PeopleTables } from './people-schema.ts';
import type { TrustTables } from './trust-schema.ts';
import type { LearningTables } from './learning-schema.ts';
import type { AnalystTables } from './analyst-schema.ts';
import type { ImportTables } from './import-schema.ts';
import type { WebhookTables } from './webhook-schema.ts';

interface Sources extends CompanyOwned {
  id: string;
  platform: PlatformCode;
  account_id: string;
  name: string;
  settings: string;
  /** Sealed by the vault. */
  secret: string | null;
  scan_every_hours: number;
  next_scan_at: number | null;
  last_scan_at: number | null;
  last_report: string | null;
  last_error: string | null;
  asset_count: number;
  /** Rises with each change to its assets or findings. */
  revision: number;
  created_at: number;
}

interface Assets extends CompanyOwned {
  id: string;
  source_id: string;
  external_id: string;
  resource: string;
  kind: string;
  name: string;
  name_search: string;
  resource_search: string;
  region: string | null;
  facts: string;
  provider_created_at: number | null;
  first_seen_at: number;
  /** When the scan that last changed this row began. */
  observed_at: number;
  is_gone: Flag;
}

interface Findings extends CompanyOwned {
  id: string;
  source_id: string;
  rule_code: string;
  asset_id: string;
  /** Copied from the asset, so that a page of findings is read from one index. */
  asset_name_search: string;
  /** The last known state; `none` until there has been one. */
  state: 'fail' | 'pass' | 'gone' | 'none';
  evidence: string;
  exposure: Exposure;
  /** Why it is unknown now. */
  gap: string | null;
  gap_cause: Gap['cause'] | null;
  state_since: number;
  fixed_at: number | null;
  /** How recent the facts behind `state` are. Older facts never replace it. */
  observed_at: number;
}

interface Exemptions extends CompanyOwned {
  id: string;
  source_id: string;
  rule_code: string;
  asset_id: string;
  reason: string;
  user_id: string | null;
  /** Copied, so that the record outlives the person's account. */
  first_name: string;
  last_name: string;
  created_at: number;
  expires_at: number | null;
  /** When to warn of the expiry; null once that is done. */
  warn_at: number | null;
}

interface Events extends CompanyOwned {
  id: string;
  source_id: string;
  asset_id: string;
  rule_code: string | null;
  subject: 'asset' | 'finding' | 'exemption';
  /** Of a finding's change that is news. */
  kind: ChangeKind | null;
  before: string | null;
  after: string | null;
  user_id: string | null;
  at: number;
}

interface Opportunities extends CompanyOwned {
  id: string;
  source_id: string;
  rule_code: string;
  total: number;
  failing: number;
  passing: number;
  exempted: number;
  unknown: number;
  /** Unknowns that could hide a failure which the grade does not count yet. */
  blind: number;
  exposure: Exposure;
  /** Of the most critical failing asset, as a place in CRITICALITIES. Null counts as Medium. */
  criticality: number | null;
  /** Failing assets that have an owner. */
  owned: number;
  resources: string;
  assignees: string | null;
  first_seen_at: number;
  opened_at: number | null;
}

interface DailyCounts extends CompanyOwned {
  source_id: string;
  day: string;
  counts: string;
}

interface Jobs extends CompanyOwned {
  id: string;
  source_id: string;
  /** Set by the runner that holds the job; only that runner may finish it. */
  claim: string | null;
  lease_until: number;
  attempts: number;
  created_at: number;
}

interface RemediationVotes extends CompanyOwned {
  user_id: string;
  rule_code: string;
  vote: 'like' | 'dislike';
}

interface Feedback extends CompanyOwned {
  id: string;
  user_id: string;
  rule_code: string;
  opportunity_name: string;
  remediation_type: string;
  name: string;
  email: string;
  message: string;
  created_at: number;
}

interface Invites extends CompanyOwned {
  id: string;
  email: string;
  role: Role;
  token_hash: string;
  status: 'open' | 'accepted' | 'withdrawn' | 'replaced';
  inviter_id: string;
  inviter_name: string;
  sent_at: number;
  expires_at: number;
  /** Becomes the membership's `ends_at`. */
  access_ends_at: number | null;
}

interface AuditLog extends CompanyOwned {
  id: string;
  at: number;
  user_id: string | null;
  actor_name: string;
  actor_email: string;
  in_name_of: string;
  action: string;
  detail: string;
  search: string;
}

/** What a provider's portfolio shows of the company, so that it reads one row per client. */
interface Summaries extends CompanyOwned {
  posture: string;
  rules: string;
}

export interface CompanyTables
  extends
    AssetTables,
    WebhookTables,
    ImportTables,
    AnalystTables,
    LearningTables,
    TrustTables,
    ChecklistTables,
    EndpointTables,
    OAuthTables,
    PeopleTables {
  sources: Sources;
  assets: Assets;
  findings: Findings;
  exemptions: Exemptions;
  events: Events;
  opportunities: Opportunities;
  daily_counts: DailyCounts;
  jobs: Jobs;
  remediation_votes: RemediationVotes;
  feedback: Feedback;
  invites: Invites;
  audit_log: AuditLog;
  summaries: Summaries;
}

export type Row<Table extends keyof CompanyTables> = Omit<
  Selectable<CompanyTables[Table]>,
  'company_id'
>;
