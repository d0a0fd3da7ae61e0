import type { PlatformCode } from './platform.ts';

export const AREA_NAMES = ['cloud', 'saas', 'email', 'identity', 'endpoint', 'web'] as const;

export type Area = (typeof AREA_NAMES)[number];

/** The pages that list opportunities. A platform's own page is the first that has it. */
export const AREAS: Record<Area, { path: string; platforms: readonly PlatformCode[] }> = {
  cloud: { path: '/cloudSecurity', platforms: ['AWS', 'AZURE', 'GCP', 'PROWLER'] },
  saas: {
    path: '/saasSecurity',
    platforms: ['GWS', 'MS365', 'SLACK', 'CHECKLIST', 'SCUBAGEAR', 'SCUBAGOGGLES'],
  },
  email: { path: '/emailSecurity', platforms: ['EMAIL_DNS', 'GWS', 'MS365'] },
  web: { path: '/sweeper', platforms: ['SWEEPER'] },
  identity: {
    path: '/identity-access?tab=opportunities',
    platforms: ['PARAPET', 'SECURITY_TRAINING'],
  },
  endpoint: {
    path: '/endpoint-health?tab=opportunities',
    platforms: ['MICROSOFT_DEFENDER', 'HALCYON'],
  },
};

const MAIL_RULE = /^(dns|gws-gmail|m365-inbox)-/;

/** A suite's mail rules show under both Email Security and SaaS Security. */
export function isInArea(area: Area, platform: PlatformCode, ruleCode: string): boolean {
  return AREAS[area].platforms.includes(platform) && (area !== 'email' || MAIL_RULE.test(ruleCode));
}

export function pageOf(platform: PlatformCode): string {
  const area = Object.values(AREAS).find(({ platforms }) => platforms.includes(platform));
  return area?.path ?? '/opportunities';
}
