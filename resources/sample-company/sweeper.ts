import type { SiteFacts } from '../../src/scanner/platforms/sweeper/facts.ts';
import { SERVICES } from '../../src/scanner/platforms/sweeper/services.ts';
import { DAY } from '../../src/shared/domain/time.ts';

export const SAMPLE_SITE = 'www.sample.example';

/** The site as it stood at `now`, in a story that ends at `loadedAt`. */
export function describeSampleSite(loadedAt: number, now: number): SiteFacts {
  const since = (daysAgo: number): boolean => now >= loadedAt - daysAgo * DAY;
  const inDays = (days: number): string => new Date(loadedAt + days * DAY).toISOString();
  return {
    httpsPort: 443,
    certificate: {
      issuer: 'Sample Trust',
      validFrom: inDays(-45),
      validTo: inDays(150),
      distrust: [],
      weaknesses: [],
    },
    oldProtocols: since(11) ? [] : ['TLS 1.0', 'TLS 1.1'],
    weakCiphers: [],
    httpRoute: [`http://${SAMPLE_SITE}`, `https://${SAMPLE_SITE}`],
    hsts: { header: null },
    page: {
      isHtml: true,
      headerPolicies: [],
      metaPolicies: [],
      frameOptions: ['SAMEORIGIN'],
      contentTypeOptions: 'nosniff',
      referrerPolicies: [],
    },
    cookies: [
      { name: 'PHPSESSID', isOverHttps: true, isSecure: true, isHttpOnly: true, sameSite: 'lax' },
    ],
    sharesWithAnyOrigin: false,
    banners: ['Server: nginx', 'X-Powered-By: PHP/7.4.33'],
    software: [{ product: 'PHP', version: '7.4.33' }],
    gitFiles: since(23) ? [] : ['/.git/HEAD'],
    secretFiles: [],
    debugPages: [],
    ports: { tried: Object.keys(SERVICES).map(Number), open: [80, 443] },
  };
}
