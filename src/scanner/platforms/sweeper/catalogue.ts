import type { Catalogue } from '../../engine/scan.ts';
import { detail, type SiteReadings } from './define.ts';
import { portOf } from './net/http.ts';
import { known, type Site } from './net/site.ts';
import { RULES } from './rules/all.ts';

export const catalogue = {
  code: 'SWEEPER',
  rules: RULES,
  reads: {
    httpsPort: detail({
      on: 'site',
      service: 'TLS',
      permission: 'TLS handshake',
      read: (site) => {
        const https = known(site.https);
        return https && portOf(https.url);
      },
    }),
  },
} as Catalogue<Site, SiteReadings>;
