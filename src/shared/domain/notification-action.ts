import type {
  Notification,
  NotificationData,
  NotificationType,
} from '../contract/notifications.ts';
import { pageOf } from './area.ts';

export type Action =
  | { kind: 'none' }
  | { kind: 'link'; label: string; path: string }
  | { kind: 'question'; about: 'invite' | 'share' };

const NONE: Action = { kind: 'none' };

function link(label: string, path: string, query: Record<string, string | undefined> = {}): Action {
  const search = new URLSearchParams(
    Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])),
  );
  const joint = path.includes('?') ? '&' : '?';
  return { kind: 'link', label, path: search.size > 0 ? path + joint + search.toString() : path };
}

function course({ program_id }: NotificationData): string {
  return `/securityTraining/${encodeURIComponent(program_id ?? '')}`;
}

const watch = (data: NotificationData): Action =>
  link('Watch Video', course(data), { vid: data.video_id });

const report = ({ trust_report_id, comment }: NotificationData): Action =>
  link('View', '/trust', { report: trust_report_id, rule: comment?.rule_code });

const ACTIONS: Record<NotificationType, (data: NotificationData, isAdmin: boolean) => Action> = {
  TRUST_REPORT_SHARE_TO_CUSTOMER: report,
  TRUST_FILE_UPLOAD: report,
  PROVIDER_APPLICATION_APPROVED: () => NONE,
  PROVIDER_APPLICATION_DENY: () => NONE,
  PROVIDER_INVITATION_ACCEPT_TO_PROVIDER: () => NONE,
  PROVIDER_INVITATION_DECLINE_TO_PROVIDER: () => NONE,
  PROVIDER_INVITATION_TO_CUSTOMER: () => ({ kind: 'question', about: 'invite' }),
  TRUST_REPORT_SHARE_REQUEST_TO_OWNER: () => ({ kind: 'question', about: 'share' }),
  TRUST_COMMENT_CREATE: report,
  SECURITY_TRAINING_VIDEO_WATCH: watch,
  SECURITY_TRAINING_VIDEO_START: watch,
  SECURITY_TRAINING_PROGRAM_INVITE: (_, isAdmin) =>
    link('View Detail', '/securityTraining', { tab: isAdmin ? '2' : undefined }),
  SECURITY_TRAINING_VIDEO_START_DATE_EMPTY: (data) =>
    link('Set Start Date', `${course(data)}/manage`),
  POLICY_ASSIGNED: ({ policy_id }) =>
    link('View Policy', '/policy-management', { read: policy_id }),
  POLICY_ACKNOWLEDGED: ({ policy_id }) =>
    link('View Details', '/policy-management', { policy: policy_id }),
  POLICY_REVIEW_REMINDER: ({ policy_id }) =>
    link('Review Policy', '/policy-management', { policy: policy_id }),
  FINDING_ASSIGNED: ({ oppo_id }) => link('View', '/opportunities', { opportunity: oppo_id }),
  // Older notifications name no platform, and are all about AWS.
  NEW_FIX_IMMEDIATELY_FINDING: ({ oppo_id, platform = 'AWS' }) =>
    link('View', pageOf(platform), oppo_id ? { opportunity: oppo_id } : { priority: '1' }),
  RANSOMWARE_ALERT: ({ integration_id }) =>
    link('View Alerts', '/ransomware-protection/alerts', { account: integration_id }),
  CONNECTION_BROKEN: () => link('Reconnect', '/dashboard', { connectors: 'open' }),
  EXEMPTION_EXPIRING: ({ oppo_id, platform = 'AWS' }) =>
    link(
      'Review',
      pageOf(platform),
      oppo_id ? { opportunity: oppo_id, findings: 'exemptions' } : {},
    ),
};

export function actionOf(
  { notification_type, data }: Pick<Notification, 'notification_type' | 'data'>,
  isAdmin: boolean,
): Action {
  return ACTIONS[notification_type](data, isAdmin);
}
