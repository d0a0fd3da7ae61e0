import { type AssetRef, readBuilders } from '../../engine/read.ts';
import { type Rule, ruleBuilder } from '../../engine/rule.ts';
import type { SiteFacts } from './facts.ts';
import type { Reply, Visit } from './net/http.ts';
import type { Site } from './net/site.ts';

/** With the replies that only feed other reads. They may hold secrets, and are never kept. */
export interface SiteReadings extends SiteFacts {
  home: Visit;
  missingPage: Reply;
}

export const { detail } = readBuilders<Site, SiteReadings>();

export const defineRule = ruleBuilder<SiteReadings>();

export type SiteRule = Rule<SiteReadings>;

export function siteAsset(name: string): AssetRef {
  return { kind: 'site', externalId: name, resource: name, name, region: null, createdAt: null };
}

export function mdn(path: string): string {
  return `https://developer.mozilla.org/en-US/docs/Web/${path}`;
}

export function owasp(sheet: string): string {
  return `https://cheatsheetseries.owasp.org/cheatsheets/${sheet}_Cheat_Sheet.html`;
}
