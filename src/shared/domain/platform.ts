/** Other tools, whose results come as files. */
export const IMPORT_PLATFORMS = ['PROWLER', 'SCUBAGEAR', 'SCUBAGOGGLES', 'NUCLEI', 'OCSF'] as const;

export type ImportPlatform = (typeof IMPORT_PLATFORMS)[number];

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
  ...IMPORT_PLATFORMS,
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
  PROWLER: 'Prowler',
  SCUBAGEAR: 'ScubaGear',
  SCUBAGOGGLES: 'ScubaGoggles',
  NUCLEI: 'Nuclei',
  OCSF: 'OCSF',
};

/** Nothing can scan it: only another file changes its findings. */
export function isImported(platform: PlatformCode): platform is ImportPlatform {
  return IMPORT_PLATFORMS.some((each) => each === platform);
}

/** Judged from what Parapet already holds: nobody connects it, and its assets repeat people. */
export function isBuiltIn(platform: PlatformCode): boolean {
  return platform === 'PARAPET' || platform === 'SECURITY_TRAINING';
}
