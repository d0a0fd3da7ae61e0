import { z } from 'zod';
import { count, done, email, id, platformCode, time } from './fields.ts';
import { defineRoute } from './route.ts';

/** Those about a company's security, which a user can switch off one by one. */
export const ALERT_TYPES = [
  'NEW_FIX_IMMEDIATELY_FINDING',
  'RANSOMWARE_ALERT',
  'CONNECTION_BROKEN',
  'EXEMPTION_EXPIRING',
] as const;

export const NOTIFICATION_TYPES = [
  'TRUST_REPORT_SHARE_TO_CUSTOMER',
  'TRUST_FILE_UPLOAD',
  'PROVIDER_APPLICATION_APPROVED',
  'PROVIDER_APPLICATION_DENY',
  'PROVIDER_INVITATION_ACCEPT_TO_PROVIDER',
  'PROVIDER_INVITATION_DECLINE_TO_PROVIDER',
  'PROVIDER_INVITATION_TO_CUSTOMER',
  'TRUST_REPORT_SHARE_REQUEST_TO_OWNER',
  'TRUST_COMMENT_CREATE',
  'SECURITY_TRAINING_VIDEO_WATCH',
  'SECURITY_TRAINING_VIDEO_START',
  'SECURITY_TRAINING_PROGRAM_INVITE',
  'SECURITY_TRAINING_VIDEO_START_DATE_EMPTY',
  'POLICY_ASSIGNED',
  'POLICY_ACKNOWLEDGED',
  'POLICY_REVIEW_REMINDER',
  'FINDING_ASSIGNED',
  ...ALERT_TYPES,
] as const;

export type NotificationType = (typeof NOTIFICATION_TYPES)[number];

export const notificationData = z.object({
  invite_id: z.string().optional(),
  email: z.string().optional(),
  accept: z.boolean().optional().describe('Present once an invite or request was answered.'),
  program_id: z.string().optional(),
  video_id: z.string().optional(),
  policy_id: z.string().optional(),
  trust_report_id: z.string().optional(),
  comment: z.object({ rule_code: z.string() }).optional(),
  integration_id: z.string().optional(),
  platform: platformCode.optional().describe('Of that account.'),
  oppo_id: z.string().optional().describe('When it is about exactly one opportunity.'),
});

export type NotificationData = z.infer<typeof notificationData>;

const notification = z.object({
  id,
  status: z.enum(['NEW', 'PUSHED', 'READ']),
  created_at: time,
  notification_type: z.enum(NOTIFICATION_TYPES),
  company: z.object({ id, name: z.string() }).describe('Where its action takes place.'),
  notification: z.object({
    message: z.string(),
    detailed_value: z.object({ modal_message: z.string(), slide_message: z.string() }),
  }),
  data: notificationData,
});

export type Notification = z.infer<typeof notification>;

const knownCount = z.coerce.number<number>().int().nonnegative();

export const pollNotifications = defineRoute({
  method: 'GET',
  path: '/api/v1/user/notification',
  summary: "The user's newest 200 notifications, in every company; waits while the counts hold",
  access: 'user',
  input: z.object({
    readCount: knownCount.optional().describe('Without both counts it answers at once.'),
    pushedCount: knownCount.optional(),
    newCount: knownCount.default(0),
  }),
  output: z.object({
    hasChanged: z.boolean().describe('False after 25 seconds without a change; then poll again.'),
    data: z.array(notification),
    readCount: count,
    pushedCount: count,
    newCount: count,
  }),
});

export const markNotifications = defineRoute({
  method: 'PUT',
  path: '/api/v1/user/notification',
  summary: 'Mark one notification, several or all as pushed or read. None goes back',
  access: 'user',
  input: z.object({
    notificationId: id.optional(),
    notificationIds: z.array(id).max(1000).optional(),
    allRead: z.boolean().optional(),
    pushed: z.boolean().optional(),
    read: z.boolean().optional(),
  }),
  output: done,
});

const preferences = z.object({
  byMail: z.boolean().describe('Also send notifications by mail, where SMTP is set up.'),
  mutedTypes: z.array(z.enum(ALERT_TYPES)).max(20),
});

export const getNotificationPreferences = defineRoute({
  method: 'GET',
  path: '/api/v1/user/notification/preferences',
  summary: 'What the user is told, and how',
  access: 'user',
  input: z.object({}),
  output: preferences,
});

export const setNotificationPreferences = defineRoute({
  method: 'PUT',
  path: '/api/v1/user/notification/preferences',
  summary: 'Choose what the user is told, and how',
  access: 'user',
  input: preferences,
  output: preferences,
});

const shareAnswer = {
  method: 'PUT',
  access: ['ADMIN', 'TRUST_MANAGE'],
  output: done,
} as const;

export const allowReportShare = defineRoute({
  ...shareAnswer,
  path: '/api/v1/trustReport/share/allow',
  summary: "Grant a request for the company's trust report",
  input: z.object({ notificationId: id, email }),
});

export const rejectReportShare = defineRoute({
  ...shareAnswer,
  path: '/api/v1/trustReport/share/reject',
  summary: "Reject a request for the company's trust report",
  input: z.object({ notificationId: id }),
});
