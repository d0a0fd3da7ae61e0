import { z } from 'zod';
import { HALCYON_REGIONS } from '../../shared/contract/halcyon.ts';
import { SIGN_IN_PLATFORMS } from '../../shared/contract/oauth.ts';
import { CHECKLIST_PLATFORMS } from '../../shared/domain/checklist.ts';
import { jsonColumn } from '../db/json-column.ts';
import type { Row } from '../db/schema.ts';

const awsSettings = z.object({
  type: z.literal('aws'),
  /** Everything but the keys themselves, which are sealed apart. */
  access: z.discriminatedUnion('type', [
    z.object({ type: z.literal('keys') }),
    z.object({ type: z.literal('profile'), profile: z.string() }),
    z.object({ type: z.literal('ambient') }),
  ]),
  role: z.object({ arn: z.string(), externalId: z.string().optional() }).optional(),
  regions: z.array(z.string()),
  scansPublicEndpoints: z.boolean(),
  readsConfigResults: z.boolean(),
});

export type AwsSettings = z.infer<typeof awsSettings>;

export const oauthSettings = z.object({
  type: z.literal('oauth'),
  platform: z.enum(SIGN_IN_PLATFORMS),
  appId: z.string(),
  clientId: z.string(),
  /** Slack's id for the app, by which its logs name it. */
  ownAppId: z.string().optional(),
  isAppOnly: z.boolean(),
  /** Its tokens were issued against the app's secret, and are refreshed the same way. */
  isConfidential: z.boolean(),
  /** Those that were granted. */
  optionalScopes: z.array(z.string()),
  emergencyAccounts: z.array(z.string()),
});

export type OAuthSettings = z.infer<typeof oauthSettings>;

const domainSettings = z.object({
  type: z.literal('domain'),
  dkimSelectors: z.array(z.string()),
  suite: z.enum(['MS365', 'GWS']).optional(),
});

export type DomainSettings = z.infer<typeof domainSettings>;

/** The password is sealed apart. */
const halcyonSettings = z.object({
  type: z.literal('halcyon'),
  region: z.enum(HALCYON_REGIONS),
  username: z.string(),
});

const checklistSettings = z.object({
  type: z.literal('checklist'),
  template: z.enum(CHECKLIST_PLATFORMS),
  accountName: z.string(),
  platformName: z.string(),
  platformUrl: z.string().nullable(),
});

export type ChecklistSettings = z.infer<typeof checklistSettings>;

const siteSettings = z.object({
  type: z.literal('site'),
  url: z.string(),
  allowsPrivate: z.boolean(),
  ports: z.array(z.number()).optional(),
  /** The id of the AWS account whose endpoint it is. */
  foundIn: z.string().optional(),
  listedAt: z.number().optional(),
});

export const settingsColumn = jsonColumn(
  z.discriminatedUnion('type', [
    awsSettings,
    oauthSettings,
    domainSettings,
    siteSettings,
    halcyonSettings,
    checklistSettings,
    z.object({ type: z.literal('built-in') }),
    z.object({ type: z.literal('import') }),
    z.object({ type: z.literal('sample'), loadedAt: z.number() }),
  ]),
);

export function awsSettingsOf(source: Row<'sources'> | undefined): AwsSettings | undefined {
  const settings = source && settingsColumn.read(source.settings);
  return settings?.type === 'aws' ? settings : undefined;
}

export function oauthSettingsOf(source: Row<'sources'> | undefined): OAuthSettings | undefined {
  const settings = source && settingsColumn.read(source.settings);
  return settings?.type === 'oauth' ? settings : undefined;
}

export function domainSettingsOf(source: Row<'sources'> | undefined): DomainSettings | undefined {
  const settings = source && settingsColumn.read(source.settings);
  return settings?.type === 'domain' ? settings : undefined;
}

export function halcyonSettingsOf(
  source: Row<'sources'>,
): z.infer<typeof halcyonSettings> | undefined {
  const settings = settingsColumn.read(source.settings);
  return settings.type === 'halcyon' ? settings : undefined;
}

export function siteSettingsOf(source: Row<'sources'>): z.infer<typeof siteSettings> | undefined {
  const settings = settingsColumn.read(source.settings);
  return settings.type === 'site' ? settings : undefined;
}

export const errorColumn = jsonColumn(
  z.object({
    message: z.string(),
    cure: z.string(),
    needsReconnect: z.boolean(),
    isAnnounced: z.boolean().optional(),
  }),
);
