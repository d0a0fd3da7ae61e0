import type { UseQueryResult } from '@tanstack/react-query';
import {
  getTrustReport,
  listTrustComments,
  type TrustComment,
  type TrustReport,
} from '../../../shared/contract/trust.ts';
import { hasCode } from '../../api/call.ts';
import { useCompanyQuery } from '../../api/company-data.ts';
import { useSession } from '../../api/session.ts';
import type { UrlChanges } from '../../components/use-url-state.ts';

/** For what other people change while the page is open. */
export const LIVE = { staleTime: 0, refetchInterval: 15_000 };

export interface OpenReport {
  report: TrustReport;
  comments: TrustComment[];
  isOwner: boolean;
}

/** Opens the drawer, at one rule if it is named; null closes it. */
export function reportDrawer(id: string | null, ruleCode?: string): UrlChanges {
  return { report: id, rule: ruleCode ?? null, view: null };
}

export function useReport(id: string): {
  open: OpenReport | undefined;
  isRevoked: boolean;
  queries: UseQueryResult[];
} {
  const { company, isAdmin } = useSession();
  // Nothing is kept after closing, so a report that was revoked since never shows again.
  const report = useCompanyQuery(getTrustReport, { id }, { gcTime: 0 });
  const comments = useCompanyQuery(listTrustComments, { id }, { ...LIVE, gcTime: 0 });
  const queries = [report, comments];
  const isRevoked = queries.some(({ error }) => hasCode(error, 'NOT_FOUND'));
  const isOwner = isAdmin && id === company.id;
  const open =
    report.data && comments.data && !isRevoked
      ? { report: report.data.data, comments: comments.data.data, isOwner }
      : undefined;
  return { open, isRevoked, queries };
}
