import type { Platform } from '../../engine/platform.ts';
import type { SiteConnection } from './connection.ts';
import type { SiteFacts } from './facts.ts';
import { RULES } from './rules/all.ts';
import { describePort } from './services.ts';

export const sweeper: Platform<SiteConnection> = {
  code: 'SWEEPER',
  rules: RULES,
  kinds: {
    site: {
      name: 'Website',
      description: 'A site of yours, as anyone on the internet sees it.',
      openPorts: ({ ports }: Partial<SiteFacts>) => ports?.open.map(describePort) ?? [],
    },
  },
  scan: async (connection, options) => (await import('./scan.ts')).scanSite(connection, options),
  samples: async () => (await import('./sample.ts')).SAMPLES,
};
