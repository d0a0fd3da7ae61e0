import { z } from 'zod';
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

export const settingsColumn = jsonColumn(
  z.discriminatedUnion('type', [
    awsSettings,
    z.object({ type: z.literal('sample'), loadedAt: z.number() }),
  ]),
);

export function awsSettingsOf(source: Row<'sources'> | undefined): AwsSettings | undefined {
  const settings = source && settingsColumn.read(source.settings);
  return settings?.type === 'aws' ? settings : undefined;
}

export const errorColumn = jsonColumn(
  z.object({
    message: z.string(),
    cure: z.string(),
    needsReconnect: z.boolean(),
    isAnnounced: z.boolean().optional(),
  }),
);
