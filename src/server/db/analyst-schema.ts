import type { ModelProvider } from '../../shared/contract/assistant.ts';
import type { ChangeKind } from '../../shared/contract/changes.ts';
import type { Priority } from '../../shared/domain/priority.ts';
import type { CompanyOwned } from './column-types.ts';

interface RuleSettings extends CompanyOwned {
  rule_code: string;
  /** A provider's `clients` rows are copied to each client as `provider` rows. */
  scope: 'company' | 'clients' | 'provider';
  /** Null switches the rule off. */
  priority: Priority | null;
  reason: string;
  /** The person, or in a `provider` row the provider. */
  set_by: string;
  set_at: number;
}

/** Shares its finding's id, and outlives a fix: what comes back goes to the same person. */
interface Assignments extends CompanyOwned {
  id: string;
  source_id: string;
  rule_code: string;
  user_id: string;
  /** Copied, so that the record outlives the person's account. */
  name: string;
}

interface ChangeCounts extends CompanyOwned {
  source_id: string;
  rule_code: string;
  /** UTC days since 1970. */
  day: number;
  kind: ChangeKind;
  findings: number;
  /** For `fixed`: how long those findings had been failing, in all. */
  failed_for: number;
}

interface AssistantModels extends CompanyOwned {
  provider: ModelProvider;
  model: string;
  base_url: string;
  /** The API key, sealed by the vault. */
  secret: string | null;
  wait_seconds: number;
}

export interface AnalystServerTables {}

export interface AnalystTables {
  rule_settings: RuleSettings;
  assignments: Assignments;
  change_counts: ChangeCounts;
  assistant_models: AssistantModels;
}
