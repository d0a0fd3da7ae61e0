import type { SettingValue } from '../facts.ts';

export type Reducer = 'max' | 'merge';

interface SettingInfo {
  reducer: Reducer;
  /** The fields that rules judge, each with Google's default, or null where none is known. */
  fields: SettingValue;
}

const max = (fields: SettingValue): SettingInfo => ({ reducer: 'max', fields });
const merge = (fields: SettingValue): SettingInfo => ({ reducer: 'merge', fields });

export const SERVICES = {
  calendar: 'Calendar',
  drive_and_docs: 'Drive',
  gmail: 'Gmail',
  groups_for_business: 'Groups for Business',
};

export const SETTINGS = {
  'calendar.primary_calendar_max_allowed_external_sharing': merge({
    maxAllowedExternalSharing: 'EXTERNAL_FREE_BUSY_ONLY',
  }),
  'calendar.service_status': max({ serviceState: null }),
  'drive_and_docs.external_sharing': max({
    externalSharingMode: 'ALLOWED',
    allowPublishingFiles: true,
  }),
  'drive_and_docs.general_access_default': max({ defaultFileAccess: 'LINK_SHARING_PRIVATE' }),
  'drive_and_docs.service_status': max({ serviceState: null }),
  'gmail.auto_forwarding': max({ enableAutoForwarding: true }),
  'gmail.email_attachment_safety': max({
    enableEncryptedAttachmentProtection: null,
    enableAttachmentWithScriptsProtection: null,
    enableAnomalousAttachmentProtection: null,
  }),
  'gmail.imap_access': merge({ enableImapAccess: null }),
  'gmail.links_and_external_images': max({
    enableShortenerScanning: null,
    enableExternalImageScanning: null,
  }),
  'gmail.mail_delegation': merge({ enableMailDelegation: false }),
  'gmail.pop_access': max({ enablePopAccess: null }),
  'gmail.service_status': max({ serviceState: null }),
  'gmail.spoofing_and_authentication': max({
    detectDomainNameSpoofing: null,
    detectEmployeeNameSpoofing: null,
    detectDomainSpoofingFromUnauthenticatedSenders: null,
  }),
  'groups_for_business.groups_sharing': merge({ collaborationCapability: 'DOMAIN_USERS_ONLY' }),
  'groups_for_business.service_status': max({ serviceState: null }),
  'security.password': max({ allowedStrength: null, minimumLength: null, allowReuse: null }),
  'security.session_controls': max({ webSessionDuration: null }),
  'security.super_admin_account_recovery': merge({ enableAccountRecovery: false }),
  'security.two_step_verification_enforcement': max({ enforcedFrom: '1970-01-01T00:00:00Z' }),
  'security.two_step_verification_enforcement_factor': max({ allowedSignInFactorSet: 'ALL' }),
  'security.two_step_verification_enrollment': max({ allowEnrollment: true }),
  'workspace_marketplace.apps_access_options': merge({ accessLevel: 'ALLOW_ALL' }),
};

export type SettingName = keyof typeof SETTINGS;

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

/** What a setting's name has before its dot. */
export function serviceOf(setting: string): string {
  return setting.slice(0, setting.indexOf('.'));
}
