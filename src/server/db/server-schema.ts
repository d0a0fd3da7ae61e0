import type { NotificationType } from '../../shared/contract/notifications.ts';
import type { SubscriptionStatus } from '../../shared/domain/plan.ts';
import type { Role } from '../../shared/domain/role.ts';
import type { Flag } from './column-types.ts';
import type { OAuthApps } from './oauth-schema.ts';
import type { CompanyTables } from './schema.ts';
import type { SyncServerTables } from './sync-schema.ts';
import type { TrustServerTables } from './trust-schema.ts';
import type { LearningServerTables } from './learning-schema.ts';
import type { AnalystServerTables } from './analyst-schema.ts';
import type { TeamServerTables } from './team-schema.ts';
import type { WebhookServerTables } from './webhook-schema.ts';
import type { SearchServerTables } from './search-schema.ts';

interface Companies {
  id: string;
  name: string;
  /** The lower-cased name, which is unique; a provider's own clients only among themselves. */
  name_key: string | null;
  is_sample: Flag;
  aws_external_id: string;
  logo_id: string | null;
  employees: number | null;
  default_scan_hours: number;
  origin: 'direct' | 'appsumo' | 'provider';
  /** Null is the default plan. */
  plan_id: string | null;
  subscription_status: SubscriptionStatus;
  /** `approved` is what makes it a service provider. */
  provider_application: 'pending' | 'approved' | 'denied' | null;
  application_note: string;
  created_at: number;
}

interface Users {
  id: string;
  /** Null, like the password, for the guest. */
  email: string | null;
  password_hash: string | null;
  first_name: string;
  last_name: string;
  job_title: string;
  home_company_id: string;
  is_operator: Flag;
  is_email_verified: Flag;
  mfa_method: 'email' | 'totp' | null;
  /** Sealed by the vault. */
  totp_secret: string | null;
  /** The time step of the last code accepted, so that none works twice. */
  totp_last_step: number;
  avatar_id: string | null;
  invite_id: string | null;
  /** Only remembered; it grants nothing. */
  entered_client_id: string | null;
  guide_keys: string;
  wants_mail: Flag;
  muted_types: string;
  created_at: number;
  updated_at: number | null;
}

interface Memberships {
  user_id: string;
  company_id: string;
  role: Role;
  /** When an auditor's access ends. */
  ends_at: number | null;
}

interface Sessions {
  id: string;
  user_id: string;
  kind: 'session' | 'api_token';
  name: string;
  token_hash: string;
  created_at: number;
  last_used_at: number;
}

interface OneTimeTokens {
  id: string;
  user_id: string;
  purpose: 'verify_email' | 'reset' | 'mfa' | 'mfa_setup' | 'recovery';
  token_hash: string;
  /** Of the code that was mailed for a challenge. */
  code_hash: string | null;
  /** Sealed; an authenticator that is being set up. */
  totp_secret: string | null;
  failures: number;
  created_at: number;
  expires_at: number | null;
  used_at: number | null;
}

interface SignupCodes {
  id: string;
  code_hash: string;
  ending: string;
  plan_id: string;
  created_at: number;
  redeemed_at: number | null;
  redeemed_by: string | null;
}

/** An invite from a provider, which once accepted is its access to the client. */
interface ProviderLinks {
  id: string;
  provider_id: string;
  /** Null until it is accepted. */
  client_id: string | null;
  email: string;
  status: 'pending' | 'accepted' | 'declined';
  sent_at: number;
}

interface UserOfLink {
  link_id: string;
  user_id: string;
}

interface Notifications {
  id: string;
  user_id: string;
  company_id: string;
  type: NotificationType;
  status: 'NEW' | 'PUSHED' | 'READ';
  /** Hidden from the user once they are no longer an admin there. */
  needs_admin: Flag;
  message: string;
  detail: string;
  data: string;
  created_at: number;
  mail_due_at: number | null;
}

/** A company's logo or a user's picture. */
interface Images {
  id: string;
  company_id: string | null;
  user_id: string | null;
  content_type: string;
  content: Uint8Array;
}

interface ServerSettings {
  name: 'smtp' | 'key check';
  value: string;
  secret: string | null;
}

export type Glimpse<
  Table extends keyof CompanyTables,
  Column extends keyof CompanyTables[Table],
> = Pick<CompanyTables[Table], Column | 'company_id'>;

export interface ServerTables
  extends
    SyncServerTables,
    SearchServerTables,
    WebhookServerTables,
    TeamServerTables,
    AnalystServerTables,
    LearningServerTables,
    TrustServerTables {
  companies: Companies;
  users: Users;
  memberships: Memberships;
  sessions: Sessions;
  one_time_tokens: OneTimeTokens;
  signup_codes: SignupCodes;
  provider_links: ProviderLinks;
  client_analysts: UserOfLink;
  client_mutes: UserOfLink;
  notifications: Notifications;
  images: Images;
  server_settings: ServerSettings;
  oauth_apps: OAuthApps;
  /** Enough of some company tables to tell which company has work due, or sent an invite. */
  sources: Glimpse<'sources', 'next_scan_at'>;
  exemptions: Glimpse<'exemptions', 'expires_at' | 'warn_at'>;
  jobs: Glimpse<'jobs', 'id' | 'claim' | 'lease_until' | 'created_at'>;
  alert_feeds: Glimpse<'alert_feeds', 'source_id' | 'due_at'>;
  invites: Glimpse<'invites', 'id' | 'token_hash'>;
  /** Read across companies only by joining a provider's accepted links. */
  summaries: CompanyTables['summaries'];
}
