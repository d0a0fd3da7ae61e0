export const PLATFORM_CODES = [
  'AWS',
  'AZURE',
  'GCP',
  'GWS',
  'MS365',
  'SLACK',
  'HALCYON',
  'MICROSOFT_DEFENDER',
  'SWEEPER',
  'CHECKLIST',
  'SECURITY_TRAINING',
  'EMAIL_DNS',
  'PARAPET',
] as const;

export type PlatformCode = (typeof PLATFORM_CODES)[number];

export const PLATFORM_NAMES: Record<PlatformCode, string> = {
  AWS: 'AWS',
  AZURE: 'Azure',
  GCP: 'Google Cloud',
  GWS: 'Google Workspace',
  MS365: 'Microsoft 365',
  SLACK: 'Slack',
  HALCYON: 'Halcyon',
  MICROSOFT_DEFENDER: 'Microsoft Defender',
  SWEEPER: 'Sweeper',
  CHECKLIST: 'Checklist',
  SECURITY_TRAINING: 'Security Training',
  EMAIL_DNS: 'Mail DNS',
  PARAPET: 'Parapet',
};

/** Judged from what Parapet already holds: nobody connects it, and its assets repeat people. */
export function isBuiltIn(platform: PlatformCode): boolean {
  return platform === 'PARAPET' || platform === 'SECURITY_TRAINING';
}
