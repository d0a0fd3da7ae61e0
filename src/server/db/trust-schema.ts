import type { FileFormat } from '../file-formats.ts';
import type { CompanyOwned, Flag } from './column-types.ts';

/** Grants one account the report, for as long as it is an admin of one company. */
interface TrustShares extends CompanyOwned {
  email: string;
  granted_at: number;
  user_id: string | null;
  reader_company_id: string | null;
  /** Set until the recipient has opened the share's link. */
  token_hash: string | null;
  /** The link went by mail alone, so opening it proves the address. */
  is_mailed: Flag | null;
}

interface TrustRequests extends CompanyOwned {
  email: string;
  user_id: string;
  reader_company_id: string;
  /** The address by which the company was asked. */
  asked_email: string;
  requested_at: number;
  rejected_at: number | null;
}

interface TrustSettings extends CompanyOwned {
  shows_names: Flag;
}

/** Names are copied, here and in views, so that the record outlives accounts. */
interface TrustComments extends CompanyOwned {
  id: string;
  rule_code: string;
  reader_id: string | null;
  author: string;
  author_company: string;
  is_from_owner: Flag;
  text: string;
  created_at: number;
}

interface TrustViews extends CompanyOwned {
  id: string;
  email: string;
  name: string;
  company_name: string;
  what: string;
  at: number;
}

interface TrustDocuments extends CompanyOwned {
  id: string;
  name: string;
  format: FileFormat;
  bytes: number;
  uploaded_by: string;
  uploaded_at: number;
  content: Uint8Array;
}

interface ReportSchedules extends CompanyOwned {
  recipients: string;
  shows_names: Flag;
  /** Whose access it is sent under. */
  user_id: string;
  /** Null once it has stopped. */
  next_at: number | null;
  /** While a month is being sent: who still lacks it, and how often it was tried. */
  owed: string | null;
  attempts: number;
  last_sent_at: number | null;
  last_error: string | null;
}

export interface TrustTables {
  trust_shares: TrustShares;
  trust_requests: TrustRequests;
  trust_settings: TrustSettings;
  trust_comments: TrustComments;
  trust_views: TrustViews;
  trust_documents: TrustDocuments;
  report_schedules: ReportSchedules;
}

export interface TrustServerTables {
  /** Accounts whose holder has shown that they read mail to its address. */
  proven_emails: { user_id: string };
  /** Read across companies only by `user_id`, to find what one user was given or has asked for. */
  trust_shares: TrustShares;
  trust_requests: TrustRequests;
  report_schedules: Pick<ReportSchedules, 'company_id' | 'next_at'>;
}
