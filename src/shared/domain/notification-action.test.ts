import { expect, test } from 'vitest';
import type { NotificationType } from '../contract/notifications.ts';
import { actionOf } from './notification-action.ts';

const data = {
  program_id: 'a/b',
  video_id: 'v&1',
  trust_report_id: 'r',
  comment: { rule_code: 'c' },
  oppo_id: 'o',
};

test.each<[NotificationType, string, string]>([
  ['TRUST_COMMENT_CREATE', 'View', '/trust?report=r&rule=c'],
  ['SECURITY_TRAINING_VIDEO_WATCH', 'Watch Video', '/securityTraining/a%2Fb?vid=v%261'],
  ['SECURITY_TRAINING_VIDEO_START', 'Watch Video', '/securityTraining/a%2Fb?vid=v%261'],
  ['SECURITY_TRAINING_PROGRAM_INVITE', 'View Detail', '/securityTraining'],
  ['SECURITY_TRAINING_VIDEO_START_DATE_EMPTY', 'Set Start Date', '/securityTraining/a%2Fb/manage'],
  ['POLICY_ASSIGNED', 'View Policy', '/policy-management'],
  ['POLICY_ACKNOWLEDGED', 'View Details', '/policy-management'],
  ['POLICY_REVIEW_REMINDER', 'Review Policy', '/policy-management'],
  ['NEW_FIX_IMMEDIATELY_FINDING', 'View', '/cloudSecurity?opportunity=o'],
  ['EXEMPTION_EXPIRING', 'Review', '/cloudSecurity?opportunity=o&findings=exemptions'],
])('%s offers %s, which leads to %s', (notification_type, label, path) => {
  expect(actionOf({ notification_type, data }, false)).toEqual({ kind: 'link', label, path });
});

test("an admin's training invite leads to the second tab", () => {
  expect(
    actionOf({ notification_type: 'SECURITY_TRAINING_PROGRAM_INVITE', data }, true),
  ).toMatchObject({
    path: '/securityTraining?tab=2',
  });
});

test.each([
  ['GCP', '/cloudSecurity?opportunity=o'],
  ['MS365', '/saasSecurity?opportunity=o'],
  ['EMAIL_DNS', '/emailSecurity?opportunity=o'],
  ['PARAPET', '/identity-access?tab=opportunities&opportunity=o'],
] as const)('a new finding on %s leads to %s', (platform, path) => {
  const notification_type = 'NEW_FIX_IMMEDIATELY_FINDING';
  expect(actionOf({ notification_type, data: { ...data, platform } }, true)).toMatchObject({
    path,
  });
});
